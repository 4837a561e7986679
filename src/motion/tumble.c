#include "motion/tumble.h"

// The series converge out to a turn of about 1.5 radians.
#define TURN_PER_SERIES 0.2

// A vector of the world, seen from the body, term by term.
typedef struct Seen {
    Quat half_way[TUMBLE_TERMS];
    Vec terms[TUMBLE_TERMS];
} Seen;

static void see_term(Seen *seen, const Quat *orientation, const Vec *world, int k) {
    Quat half_way = {0};
    for (int i = 0; i <= k; i++) {
        half_way = quat_add_scaled(half_way, quat_product((Quat){0, world[i]}, orientation[k - i]), 1);
    }
    seen->half_way[k] = half_way;
    seen->terms[k] = VEC_ZERO;
    for (int i = 0; i <= k; i++) {
        seen->terms[k] =
            vec_add(seen->terms[k], quat_product(quat_conjugate(orientation[i]), seen->half_way[k - i]).v);
    }
}

void cr_tumble_start(Tumble *tumble, const Tensor *inverse, Quat orientation, Vec angular_momentum,
                     Vec torque, double damping) {
    Vec own = quat_apply(quat_conjugate(orientation), angular_momentum);
    double most = tensor_trace(inverse);
    double rate =
        sqrt(greater(vec_dot(own, tensor_apply(inverse, own)), 0) * most) + sqrt(vec_length(torque) * most);
    *tumble = (Tumble){.lasts = INFINITY, .orientation = {orientation}};
    if (rate == 0) {
        return;
    }
    double step = tumble->lasts = TURN_PER_SERIES / (rate + damping / 4);
    Vec momentum[TUMBLE_TERMS] = {angular_momentum};
    const Vec torques[TUMBLE_TERMS] = {torque};
    Vec spin[TUMBLE_TERMS];
    Seen own_momentum;
    Seen own_torque = {0};
    for (int k = 0; k + 1 < TUMBLE_TERMS; k++) {
        see_term(&own_momentum, tumble->orientation, momentum, k);
        if (!vec_is_zero(torque)) {
            see_term(&own_torque, tumble->orientation, torques, k);
        }
        spin[k] = tensor_apply(inverse, own_momentum.terms[k]);
        double share = step / (k + 1);
        for (int i = 0; i <= k; i++) {
            Quat turning = quat_product(tumble->orientation[i], (Quat){0, spin[k - i]});
            tumble->orientation[k + 1] = quat_add_scaled(tumble->orientation[k + 1], turning, share / 2);
            tumble->work[k + 1] += share * vec_dot(own_torque.terms[i], spin[k - i]);
            tumble->loss[k + 1] += share * damping * vec_dot(own_momentum.terms[i], spin[k - i]);
        }
        momentum[k + 1] = vec_scale(vec_add_scaled(torques[k], momentum[k], -damping), share);
    }
}

Quat cr_tumble_orientation(const Tumble *tumble, double span) {
    double share = span / tumble->lasts;
    if (share == 0) {
        return tumble->orientation[0];
    }
    Quat sum = {0};
    for (int k = TUMBLE_TERMS; k-- > 0;) {
        sum = quat_add_scaled(tumble->orientation[k], sum, share);
    }
    return quat_unit(sum);
}

double cr_tumble_sum(const Tumble *tumble, const double series[TUMBLE_TERMS], double span) {
    double sum = 0;
    for (int k = TUMBLE_TERMS; k-- > 0;) {
        sum = series[k] + sum * (span / tumble->lasts);
    }
    return sum;
}
