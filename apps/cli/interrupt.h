// Turns Ctrl-C, and other requests to end, into a flag that the run polls.
#ifndef CAROM_CLI_INTERRUPT_H
#define CAROM_CLI_INTERRUPT_H

// From now on the first such signal only sets the flag. Another, a second or more later, ends the program.
void cr_interrupt_catch(void);

// The first signal that was caught, or 0.
int cr_interrupt_signal(void);

#endif
