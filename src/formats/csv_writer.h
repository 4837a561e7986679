// Writes CSV to a stream, cell by cell. Start from {.stream = ...}. The caller checks the stream for errors.
#ifndef CAROM_FORMATS_CSV_WRITER_H
#define CAROM_FORMATS_CSV_WRITER_H

#include <carom/base.h>
#include <stdio.h>

typedef struct CsvWriter {
    FILE *stream;
    bool needs_comma;
} CsvWriter;

void cr_csv_number(CsvWriter *csv, double value);
void cr_csv_integer(CsvWriter *csv, uint64_t value);

// NULL leaves the cell empty. Text that a spreadsheet would take for a formula gets an apostrophe in front.
void cr_csv_text(CsvWriter *csv, const char *text);

// A cell for each of the first `dimensions` components.
void cr_csv_vector(CsvWriter *csv, carom_vec vector, int dimensions);

// The matching header cells: "vx" and "vy" for the prefix "v" in 2D.
void cr_csv_vector_header(CsvWriter *csv, const char *prefix, int dimensions);

void cr_csv_end_row(CsvWriter *csv);

#endif
