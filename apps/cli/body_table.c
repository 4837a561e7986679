#include "body_table.h"

#include <string.h>

#include "base/vec.h"
#include "text.h"

enum Column {
    MASS,
    POSITION,
    VELOCITY = POSITION + 3,
    SPIN = VELOCITY + 3,
    COLUMN_COUNT = SPIN + 3,
};

static const char *const HEADINGS[COLUMN_COUNT] = {"mass", "x",  "y",      "z",      "vx",
                                                   "vy",   "vz", "spin x", "spin y", "spin z"};

// A column of width 0 is left out.
typedef struct Layout {
    int widths[COLUMN_COUNT];
} Layout;

static Phrase cell_text(const carom_body_def *body, int column) {
    carom_vec vector = column < VELOCITY ? body->position : column < SPIN ? body->velocity : body->spin;
    double value = column == MASS ? body->mass : vec_at(vector, (column - POSITION) % 3);
    return cr_phrase("%.6g", value + 0.0); // never "-0"
}

static void widen(Layout *layout, int column, const char *text) {
    int width = (int)strlen(text);
    if (width > layout->widths[column]) {
        layout->widths[column] = width;
    }
}

static Layout measure(const BodyList *bodies) {
    Layout layout = {{0}};
    bool spinning = false;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        widen(&layout, column, HEADINGS[column]);
    }
    for (size_t i = 0; i < bodies->count; i++) {
        carom_body_def body = cr_body_list_get(bodies, i);
        spinning = spinning || !vec_is_zero(body.spin);
        for (int column = 0; column < COLUMN_COUNT; column++) {
            widen(&layout, column, cell_text(&body, column).text);
        }
    }

    int dimensions = carom_world_get(bodies->world).dimensions;
    for (int axis = 0; axis < 3; axis++) {
        if (axis >= dimensions) {
            layout.widths[POSITION + axis] = layout.widths[VELOCITY + axis] = 0;
        }
        if (!spinning || (dimensions < 3 && axis != 2)) {
            layout.widths[SPIN + axis] = 0;
        }
    }
    return layout;
}

static void print_cell(const Layout *layout, int column, const char *text) {
    if (layout->widths[column] > 0) {
        printf("  %*s", layout->widths[column], text);
    }
}

void cr_body_table_print(const BodyList *bodies) {
    Layout layout = measure(bodies);
    printf("\n%-10s", "Body");
    for (int column = 0; column < COLUMN_COUNT; column++) {
        print_cell(&layout, column, HEADINGS[column]);
    }
    putchar('\n');
    for (size_t i = 0; i < bodies->count; i++) {
        carom_body_def body = cr_body_list_get(bodies, i);
        printf("  %-8u", (unsigned)cr_scene_number(bodies->handles[i].index));
        for (int column = 0; column < COLUMN_COUNT; column++) {
            print_cell(&layout, column, cell_text(&body, column).text);
        }
        // The name comes last, where neither its length nor its script can upset the columns.
        if (body.name) {
            fputs("  ", stdout);
            cr_print_safely(stdout, body.name);
        }
        putchar('\n');
    }
}
