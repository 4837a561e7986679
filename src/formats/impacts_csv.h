// Impacts as CSV, a row for each. The caller checks the stream for errors.
#ifndef CAROM_FORMATS_IMPACTS_CSV_H
#define CAROM_FORMATS_IMPACTS_CSV_H

#include <carom/carom.h>
#include <stdio.h>

void cr_impacts_csv_header(FILE *stream, const carom_world *world);

// Writes the impacts of the latest advance.
void cr_impacts_csv_rows(FILE *stream, const carom_world *world);

#endif
