// The space that bodies move in, and its periodic images.
#ifndef CAROM_GEOMETRY_DOMAIN_H
#define CAROM_GEOMETRY_DOMAIN_H

#include <carom/world.h>

#include "geometry/extent.h"

// An image is one of the copies of the box next to it. It has two bits an axis: 0 for the box itself, 1 for
// the copy above and 2 for the copy below.
enum {
    IMAGE_BITS = 6,
    IMAGE_COUNT = 1 << IMAGE_BITS,
    MAX_IMAGES = 27
};

// An index and an image in one word: a body or a piece of wall, as another body sees it.
typedef uint32_t Link;

static inline Link link_to(uint32_t index, uint32_t image) {
    return index << IMAGE_BITS | image;
}

static inline uint32_t link_index(Link link) {
    return link >> IMAGE_BITS;
}

static inline uint32_t link_image(Link link) {
    return link & (IMAGE_COUNT - 1);
}

// How the far end of `link` sees `index`.
static inline Link link_back(Link link, uint32_t index) {
    return link_to(index, (link & 0x15) << 1 | (link & 0x2A) >> 1);
}

// Padded for vector loads.
typedef struct Shift {
    Vec by;
    double unused;
} Shift;

typedef struct Domain {
    Shift shifts[IMAGE_COUNT]; // from the box to each image
    int dimensions;
    carom_box box;
    Extent inside; // where a centre can be; infinite in open space
    Vec period;    // 0 on an axis that is not periodic
    bool periodic; // on any axis
} Domain;

void cr_domain_init(Domain *domain, int dimensions, carom_box box);

static inline Vec domain_shift(const Domain *domain, Link link) {
    return domain->shifts[link_image(link)].by;
}

static inline Vec domain_periods(const Domain *domain, Vec laps) {
    return (Vec){laps.x * domain->period.x, laps.y * domain->period.y, laps.z * domain->period.z};
}

// The reverse, for a shift of whole periods.
static inline Vec domain_laps(const Domain *domain, Vec shift) {
    Vec period = domain->period;
    return (Vec){period.x > 0 ? round(shift.x / period.x) : 0, period.y > 0 ? round(shift.y / period.y) : 0,
                 period.z > 0 ? round(shift.z / period.z) : 0};
}

// Lists the images in which something that lies within `contents` could meet `extent`. The first is 0.
int cr_domain_images(const Domain *domain, Extent contents, Extent extent, uint32_t images[MAX_IMAGES]);

// Brings a point inside on the periodic axes. `laps` gets the number of periods that were taken off.
Vec cr_domain_wrap(const Domain *domain, Vec point, Vec *laps);

#endif
