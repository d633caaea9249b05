/* Runs the real program from a shell. */
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

/* In the command, `carom` is the program. Gives its output and errors together, which last until
 * the next call. */
const char *run(const char *command);

/* The exit status of the last command. */
int run_status(void);

#endif
