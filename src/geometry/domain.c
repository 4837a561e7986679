#include "geometry/domain.h"

void cr_domain_init(Domain *domain, int dimensions, carom_box box) {
    *domain = (Domain){.dimensions = dimensions, .box = box};
    for (int axis = 0; axis < dimensions; axis++) {
        *vec_component(&domain->inside.min, axis) = box.enabled ? vec_at(box.min, axis) : -INFINITY;
        *vec_component(&domain->inside.max, axis) = box.enabled ? vec_at(box.max, axis) : INFINITY;
        if (!box.enabled || !box.periodic[axis]) {
            continue;
        }
        double period = vec_at(box.max, axis) - vec_at(box.min, axis);
        *vec_component(&domain->period, axis) = period;
        domain->periodic = true;
        for (int image = 0; image < IMAGE_COUNT; image++) {
            int side = image >> (2 * axis) & 3;
            *vec_component(&domain->shifts[image].by, axis) = side == 1 ? period : side == 2 ? -period : 0;
        }
    }
}

int cr_domain_images(const Domain *domain, Extent contents, Extent extent, uint32_t images[MAX_IMAGES]) {
    int count = 1;
    images[0] = 0;
    for (int axis = 0; axis < domain->dimensions; axis++) {
        double period = vec_at(domain->period, axis);
        if (period == 0) {
            continue;
        }
        bool reaches[2] = {vec_at(extent.max, axis) >= vec_at(contents.min, axis) + period,
                           vec_at(extent.min, axis) <= vec_at(contents.max, axis) - period};
        int so_far = count;
        for (uint32_t side = 0; side < 2; side++) {
            for (int i = 0; reaches[side] && i < so_far; i++) {
                images[count++] = images[i] | (side + 1) << (2 * axis);
            }
        }
    }
    return count;
}

Vec cr_domain_wrap(const Domain *domain, Vec point, Vec *laps) {
    *laps = VEC_ZERO;
    for (int axis = 0; axis < domain->dimensions; axis++) {
        double period = vec_at(domain->period, axis);
        double low = vec_at(domain->inside.min, axis);
        double high = vec_at(domain->inside.max, axis);
        double *coordinate = vec_component(&point, axis);
        if (period > 0 && (*coordinate < low || *coordinate > high)) {
            double count = floor((*coordinate - low) / period);
            *vec_component(laps, axis) = count;
            *coordinate = clamp(*coordinate - count * period, low, high);
        }
    }
    return point;
}
