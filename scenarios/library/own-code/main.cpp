#include <revenant/main.h>

#include "own_code.h"

int main(int argc, char** argv) { return revenant::main(argc, argv, own::registry()); }
