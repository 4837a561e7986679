// Checks of a world's ledger that report what is wrong and leave the failing to the caller.
#ifndef CAROM_TESTS_AUDIT_H
#define CAROM_TESTS_AUDIT_H

#include <carom/carom.h>

// The worst of several errors, each as a share of its natural scale.
typedef struct Discrepancy {
    const char *name;
    double share;
} Discrepancy;

// Sums the bodies afresh, so that a ledger which only agrees with itself does not pass. `least_energy` is a
// floor for the scale, for a world whose terms may all be near zero.
Discrepancy audit_books(const carom_world *world, double least_energy);

double energy_held(carom_energy energy);
double energy_lost(carom_energy energy);

// Start from all zeros.
typedef struct GainWatch {
    double lost_in_impacts, most_lost;
} GainWatch;

// Energy gained since the earlier looks: by impacts, above what was supplied, or by resting contacts that
// spring back by more than 1e-3 of what was lost.
Discrepancy audit_gain(GainWatch *watch, const carom_world *world, double least_energy);

#endif
