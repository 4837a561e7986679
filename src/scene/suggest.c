#include "scene/suggest.h"

#include <stdbool.h>
#include <string.h>

#include "scene/error.h"

enum {
    LONGEST_WORD = 40,
    SHORTEST_ABBREVIATION = 3
};

// Not tolower(), which depends on the locale.
static int fold_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool same_letter(char a, char b) {
    return fold_case(a) == fold_case(b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Counts letters added, dropped, replaced or swapped with a neighbour.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}}; // between the first i of a and j of b
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t best = least(edits[i - 1][j], edits[i][j - 1]) + 1;
            best = least(best, edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                best = least(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return edits[a_length][b_length];
}

static void list_candidate(Suggestion *suggestion, const char *candidate) {
    char *list = suggestion->offered;
    if (strlen(list) + strlen(candidate) + sizeof ", " <= sizeof suggestion->offered) {
        cr_append(list, sizeof suggestion->offered, "%s%s", list[0] == '\0' ? "" : ", ", candidate);
    }
}

void cr_suggestion_offer(Suggestion *suggestion, const char *candidate) {
    list_candidate(suggestion, candidate);
    size_t length = strlen(suggestion->word);
    size_t candidate_length = strlen(candidate);
    if (length > LONGEST_WORD || candidate_length > LONGEST_WORD) {
        return;
    }
    size_t distance = edit_distance(suggestion->word, length, candidate, candidate_length);
    bool misspelt = 3 * distance <= candidate_length + 1;
    bool abbreviated = length >= SHORTEST_ABBREVIATION && strncmp(suggestion->word, candidate, length) == 0;
    if ((misspelt || abbreviated) && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
