// Sorting that never allocates, as qsort() may.
#ifndef CAROM_BASE_SORT_H
#define CAROM_BASE_SORT_H

#include <stddef.h>

// Defines `void name(Item *items, size_t count)`, a Shell sort by `bool before(const Item *, const Item *)`.
// NOLINTBEGIN(bugprone-macro-parentheses): Item is a type
#define DEFINE_SORT(name, Item, before)                                                                      \
    static void name(Item *items, size_t count) {                                                            \
        size_t stride = 1;                                                                                   \
        while (stride < count / 6) {                                                                         \
            stride = stride * 9 / 4 + 2;                                                                     \
        }                                                                                                    \
        for (; stride > 0; stride = stride > 1 ? (stride - 2) * 4 / 9 | 1 : 0) {                             \
            for (size_t i = stride; i < count; i++) {                                                        \
                Item item = items[i];                                                                        \
                size_t place = i;                                                                            \
                for (; place >= stride && before(&item, &items[place - stride]); place -= stride) {          \
                    items[place] = items[place - stride];                                                    \
                }                                                                                            \
                items[place] = item;                                                                         \
            }                                                                                                \
        }                                                                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

#endif
