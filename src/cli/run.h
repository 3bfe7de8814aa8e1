/* Runs one command line. */
#ifndef MCIDX_CLI_RUN_H
#define MCIDX_CLI_RUN_H

/* `words` come after the program's name. Returns the exit code. */
int cli_run(int count, char *const *words);

#endif
