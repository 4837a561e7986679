// Finds the word that a misspelt one was meant to be.
#ifndef CAROM_SCENE_SUGGEST_H
#define CAROM_SCENE_SUGGEST_H

#include <stddef.h>

// Start from {.word = the unknown word}, and offer each word that would have been right.
typedef struct Suggestion {
    const char *word;
    const char *best; // NULL while none is close
    size_t distance;
    char offered[256]; // the candidates with commas between, as many as fit
} Suggestion;

void cr_suggestion_offer(Suggestion *suggestion, const char *candidate);

#endif
