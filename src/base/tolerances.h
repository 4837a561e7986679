// Every threshold that can change a result. Each is a ratio, so the engine has no units.
#ifndef CAROM_BASE_TOLERANCES_H
#define CAROM_BASE_TOLERANCES_H

#include <float.h>

// A gap or an overlap of at most this share of the smaller radius is "touching". It is far above rounding,
// so that a symmetric hit is seen as one, and far below anything a user can place on purpose.
#define TOUCH_GAP 1e-9

// What rounding can do to a position, as a share of its largest coordinate.
#define POSITION_NOISE (4 * DBL_EPSILON)

// An approach slower than this share of the speeds involved is rounding, and an impulse could not end it.
#define SPEED_NOISE (8 * DBL_EPSILON)

// A ball that skims along a flat wall meets the edge of each next piece, at an angle made by rounding alone.
// An edge met at a smaller angle than GRAZE_ANGLE is passed, unless the ball gets GRAZE_DEPTH radii into it.
#define GRAZE_ANGLE 2e-5
#define GRAZE_DEPTH (TOUCH_GAP / 4)

// The clock restarts from zero before one step of its last bit could move a body by more than about 1e-11
// radii, or by much more than the last bit of its position.
#define CLOCK_RADII 65536.0
#define CLOCK_COORDINATES 64.0

// Contacts that are solved together are iterated until no impulse changes by more than this share.
#define JOINT_PRECISION (4 * DBL_EPSILON)
#define JOINT_ITERATIONS 400

// Touching bodies that still approach after this many impulses, and as many more for each contact, are
// wedged. A block between a wall and one 1e10 times as heavy needs 314,159.
#define WEDGE_IMPULSES 2000000
#define WEDGE_IMPULSES_PER_CONTACT 2000

// A ball that meets moving walls this many times running, with a free path of under CRUSH_PATH radii each
// time, is being crushed.
#define CRUSH_IMPACTS 100000
#define CRUSH_PATH 1e-4

#endif
