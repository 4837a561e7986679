// The state of every body, as a table for a person.
#ifndef CAROM_CLI_BODY_TABLE_H
#define CAROM_CLI_BODY_TABLE_H

#include "formats/body_list.h"

// Columns are as wide as their numbers need. Spins are left out if nothing spins.
void cr_body_table_print(const BodyList *bodies);

#endif
