# Compiles scenarios/library into the command, so that `init` works wherever that is installed.
set(examples ${PROJECT_SOURCE_DIR}/scenarios/library)
file(GLOB_RECURSE example_files CONFIGURE_DEPENDS RELATIVE ${examples} ${examples}/*.json
     ${examples}/*.csv ${examples}/*.py ${examples}/*.cpp ${examples}/*.h ${examples}/*.txt
     ${examples}/*.sh ${examples}/*.yml ${examples}/*.yaml)
list(FILTER example_files EXCLUDE REGEX "(^|/)(revenant-out|build)/")
list(TRANSFORM example_files PREPEND ${examples}/)
revenant_embed(revenant_examples ${examples} ${example_files})
