#include "response/laws.h"

#include "base/error.h"
#include "base/portable_math.h"

#define MAX_FRICTION 1e6

enum {
    MAX_RAMP_POINTS = 100000
};

carom_material_def carom_default_material_def(void) {
    return (carom_material_def){.restitution = {.value = 1}, .density = 1};
}

static bool check_ramp(const carom_restitution *law, carom_error *error) {
    if (!law->speeds || !law->values || law->point_count < 1 || law->point_count > MAX_RAMP_POINTS) {
        return cr_refuse(error, "restitution.speeds", "a ramp needs from 1 to %d points", MAX_RAMP_POINTS);
    }
    for (size_t i = 0; i < law->point_count; i++) {
        if (!cr_check_range(error, "restitution.speeds", law->speeds[i], 0, CAROM_MAX_MAGNITUDE) ||
            !cr_check_range(error, "restitution.values", law->values[i], 0, 1)) {
            return false;
        }
        if (i > 0 && law->speeds[i] <= law->speeds[i - 1]) {
            return cr_refuse(error, "restitution.speeds", "the speeds must rise, but %g follows %g",
                             law->speeds[i], law->speeds[i - 1]);
        }
    }
    return true;
}

static bool check_restitution(const carom_restitution *law, carom_error *error) {
    switch (law->model) {
    case CAROM_RESTITUTION_CONSTANT:
        return cr_check_range(error, "restitution.value", law->value, 0, 1);
    case CAROM_RESTITUTION_RAMP:
        return check_ramp(law, error);
    case CAROM_RESTITUTION_VISCOELASTIC:
        return cr_check_range(error, "restitution.value", law->value, 1e-6, 1) &&
               cr_check_positive(error, "restitution.speed", law->speed) &&
               (law->radius == 0 || cr_check_positive(error, "restitution.radius", law->radius));
    case CAROM_RESTITUTION_PLASTIC:
        return cr_check_positive(error, "restitution.yield_speed", law->yield_speed);
    }
    return cr_refuse(error, "restitution.model", "there is no restitution model %d", (int)law->model);
}

static bool check_friction(const carom_friction *law, carom_error *error) {
    switch (law->model) {
    case CAROM_FRICTION_CONSTANT:
        return cr_check_range(error, "friction.value", law->value, 0, MAX_FRICTION);
    case CAROM_FRICTION_EXPONENTIAL:
        return cr_check_range(error, "friction.floor", law->floor, 0, MAX_FRICTION) &&
               cr_check_range(error, "friction.extra", law->extra, 0, MAX_FRICTION) &&
               cr_check_range(error, "friction.decay", law->decay, 0, CAROM_MAX_MAGNITUDE);
    }
    return cr_refuse(error, "friction.model", "there is no friction model %d", (int)law->model);
}

bool cr_laws_check(const carom_material_def *def, carom_error *error) {
    return check_restitution(&def->restitution, error) && check_friction(&def->friction, error) &&
           cr_check_range(error, "tangential_restitution", def->tangential_restitution, 0, 1) &&
           cr_check_range(error, "rolling_friction", def->rolling_friction, 0, MAX_FRICTION) &&
           cr_check_positive(error, "density", def->density);
}

// A Padé approximant to the restitution of a damped Hertz contact; within 1.3% up to s = 1.
static double viscoelastic_curve(double s) {
    return (1 + 0.501086 * s) / (1 + s * (0.501086 + s * (1.15345 + s * (0.577977 + s * 0.532178))));
}

// Inverts the curve, which falls steadily, by halving.
static double viscoelastic_damping(double restitution) {
    double low = 0;
    double high = restitution < 1 ? 1024 : 0;
    for (int i = 0; i < 100; i++) {
        double middle = (low + high) / 2;
        *(viscoelastic_curve(middle) > restitution ? &low : &high) = middle;
    }
    return high;
}

Laws cr_laws_make(const carom_material_def *def) {
    Laws laws = {.def = *def};
    carom_restitution *law = &laws.def.restitution;
    if (law->model != CAROM_RESTITUTION_RAMP) {
        law->speeds = law->values = NULL;
        law->point_count = 0;
    }
    if (law->model == CAROM_RESTITUTION_VISCOELASTIC) {
        laws.damping = viscoelastic_damping(law->value);
    }
    return laws;
}

static double ramp(const carom_restitution *law, double speed) {
    size_t low = 0;
    size_t high = law->point_count - 1;
    if (speed <= law->speeds[low] || speed >= law->speeds[high]) {
        return law->values[speed <= law->speeds[low] ? low : high];
    }
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(law->speeds[middle] <= speed ? &low : &high) = middle;
    }
    double share = (speed - law->speeds[low]) / (law->speeds[high] - law->speeds[low]);
    return clamp(law->values[low] + share * (law->values[high] - law->values[low]), 0, 1);
}

// sqrt(R) / m, with the pair's effective radius and mass, over that of two balls of `radius` that are as
// dense as these.
static double size_ratio(const Sizes *sizes, double radius) {
    double curvature = 0;
    double lightness = 0;
    double reference_lightness = 0;
    int balls = 0;
    for (int i = 0; i < 2; i++) {
        if (sizes->masses[i] < INFINITY && sizes->radii[i] > 0) {
            curvature += 1 / sizes->radii[i];
            lightness += 1 / sizes->masses[i];
            reference_lightness += cr_pow(sizes->radii[i] / radius, sizes->dimensions) / sizes->masses[i];
            balls++;
        }
    }
    return balls > 0 ? sqrt(2 / (curvature * radius)) * lightness / (reference_lightness * 2 / balls) : 1;
}

double cr_laws_restitution(const Laws *laws, double speed, const Sizes *sizes) {
    const carom_restitution *law = &laws->def.restitution;
    switch (law->model) {
    case CAROM_RESTITUTION_RAMP:
        return ramp(law, speed);
    case CAROM_RESTITUTION_VISCOELASTIC: {
        double size = law->radius > 0 ? cr_pow(size_ratio(sizes, law->radius), 0.2) : 1;
        return viscoelastic_curve(laws->damping * cr_pow(speed / law->speed, 0.1) * size);
    }
    case CAROM_RESTITUTION_PLASTIC:
        return speed > law->yield_speed ? sqrt(sqrt(law->yield_speed / speed)) : 1;
    default:
        return law->value;
    }
}

double cr_laws_friction(const Laws *laws, double slip) {
    const carom_friction *law = &laws->def.friction;
    return law->model == CAROM_FRICTION_CONSTANT ? law->value
                                                 : law->floor + law->extra * cr_exp(-law->decay * slip);
}

bool cr_laws_are_smooth(const Laws *laws) {
    return cr_laws_friction(laws, 0) == 0;
}
