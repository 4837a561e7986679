#include "events/seams.h"

#include "base/sort.h"

static bool touch_before(const WallTouch *a, const WallTouch *b) {
    return a->rank != b->rank ? a->rank < b->rank : a->ordinal < b->ordinal;
}

DEFINE_SORT(sort_touches, WallTouch, touch_before)

static Vec wall_point(const Point *point) {
    return vec_add_scaled(point->arm, point->normal, -point->gap);
}

static bool covers(const WallTouch *cover, const WallTouch *touch, bool round) {
    Vec offset = vec_sub(wall_point(&touch->point), wall_point(&cover->point));
    return !cover->covered && vec_dot(offset, cover->point.normal) <= cover->noise + touch->noise &&
           (round || vec_extent(offset) <= cover->noise + touch->noise ||
            (touch->point.edge && cover->point.gap <= touch->point.gap + touch->noise)) &&
           vec_equal(cover->wall_velocity, touch->wall_velocity) && (!touch->needed || cover->approaching);
}

// Edges give way first, so that a face's exact normal is the one kept.
void cr_mend_seams(WallTouch *touches, size_t count, bool round) {
    sort_touches(touches, count);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = count; i-- > 0;) {
            WallTouch *touch = &touches[i];
            for (size_t k = 0; k < count && !touch->covered && touch->point.edge == (pass == 0); k++) {
                touch->covered = k != i && covers(&touches[k], touch, round);
                touches[k].needed |= touch->covered && touch->needed;
            }
        }
    }
}
