#include <revenant/main.h>

int main(int argc, char** argv) { return revenant::main(argc, argv); }
