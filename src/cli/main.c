#include "cli/command.h"

int main(int count, char **words) {
    return run_profdb(count, words);
}
