# What the wheel holds beside the Python package. The clock library, the Java driver and the examples
# are inside the command.
install(TARGETS revenant DESTINATION revenant/bin)
