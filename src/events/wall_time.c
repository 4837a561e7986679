// One method serves every shape and motion: bound the gap from below by a parabola, and step to where that
// closes. No step can pass an impact. For a flat, steady wall the first step is exact, and otherwise the
// steps converge as Newton's do.
#include "events/wall_time.h"

#include "geometry/roots.h"
#include "response/impulse.h"

// A path that only just misses a curve takes about 60 steps.
enum {
    MAX_STEPS = 20000
};

WallView cr_wall_view(const Flight *flight, Vec gravity, const Obstacle *obstacle, double time) {
    Flight ball = flight_at(flight, gravity, time);
    WallPose pose = cr_wall_pose(obstacle->wall, time);
    Vec offset = vec_add(pose.offset, obstacle->shift);
    Clearance clearance = cr_piece_clearance(obstacle->piece, vec_sub(ball.position, offset), ball.radius);
    // Only the coordinates along the normal count, so a ball far along a floor is judged as well as any.
    Vec normal = clearance.normal;
    double magnitude = fabs(normal.x) * (fabs(ball.position.x) + fabs(offset.x)) +
                       fabs(normal.y) * (fabs(ball.position.y) + fabs(offset.y)) +
                       fabs(normal.z) * (fabs(ball.position.z) + fabs(offset.z));
    return (WallView){.clearance = clearance,
                      .pose = pose,
                      .velocity = vec_sub(ball.velocity, pose.velocity),
                      .gap_noise = POSITION_NOISE * (magnitude + obstacle->magnitude + ball.radius),
                      .speed_noise = 2 * approach_noise(ball.velocity, pose.velocity)};
}

bool cr_wall_view_touches(const WallView *view, double radius) {
    return view->clearance.solid && view->clearance.gap <= TOUCH_GAP * radius + view->gap_noise;
}

// How a gap changes, with the wall's acceleration anywhere between `shake` and its opposite.
typedef struct Closing {
    double gap, rate, hollow;
    Vec normal, velocity, gravity, shake;
} Closing;

static double safe_step(const Closing *closing) {
    double acceleration =
        vec_dot(closing->normal, closing->gravity) - fabs(vec_dot(closing->normal, closing->shake));
    double room = closing->hollow;
    if (room == 0) {
        return closing_time(closing->gap, closing->rate, acceleration);
    }
    // In a hollow, follow (room^2 - distance^2) / (2 room), which is smooth even at the centre.
    double out = 1 - closing->gap / room;
    double gap = closing->gap * (1 + out) / 2;
    double rate = out * closing->rate;
    double step = closing_time(gap, rate, out * acceleration - vec_square(closing->velocity) / room);
    double pull = vec_length(closing->gravity) + vec_length(closing->shake);
    if (pull == 0) {
        return step;
    }
    step = lesser(step, sqrt(2 * room / pull));
    double speed = vec_length(closing->velocity) + pull * step / 2;
    return lesser(step, closing_time(gap, rate, out * acceleration - speed * speed / room));
}

// The time before the ball can reach the space that an oscillating wall sweeps, which may be many cycles.
static double step_to_envelope(const WallView *view, const Wall *wall, Closing closing) {
    Vec amplitude = wall->def.oscillate.amplitude;
    if (closing.hollow > 0) {
        closing.gap -= 2 * vec_length(amplitude);
        closing.hollow -= 2 * vec_length(amplitude);
    } else {
        closing.gap += vec_dot(closing.normal, view->pose.swing) - fabs(vec_dot(closing.normal, amplitude));
    }
    closing.velocity = vec_add(view->velocity, vec_sub(view->pose.velocity, wall->def.velocity));
    closing.rate = vec_dot(closing.normal, closing.velocity);
    closing.shake = VEC_ZERO;
    return closing.gap > 0 ? safe_step(&closing) : 0;
}

static double just_after(double time) {
    return time + greater(time * DBL_EPSILON, DBL_MIN);
}

// A later time before which there is no impact, or `time` itself if there is one then.
static double step_from(const Flight *flight, Vec gravity, const Obstacle *obstacle, double time) {
    WallView view = cr_wall_view(flight, gravity, obstacle, time);
    const Clearance *clearance = &view.clearance;
    const Wall *wall = obstacle->wall;
    double frequency = cr_wall_frequency(wall);
    Closing closing = {.gap = greater(clearance->gap, 0),
                       .rate = vec_dot(clearance->normal, view.velocity),
                       .hollow = clearance->hollow,
                       .normal = clearance->normal,
                       .velocity = view.velocity,
                       .gravity = gravity,
                       .shake = vec_scale(wall->def.oscillate.amplitude, frequency * frequency)};
    if (clearance->gap > view.gap_noise || closing.rate > view.speed_noise || !clearance->solid) {
        double step = safe_step(&closing);
        step = wall->oscillates ? greater(step, step_to_envelope(&view, wall, closing)) : step;
        if (time + step > time || !clearance->solid) {
            return greater(time + step, just_after(time));
        }
    }

    // They touch.
    double depth = GRAZE_DEPTH * flight->radius + view.gap_noise;
    bool grazes = clearance->edge && -closing.rate <= GRAZE_ANGLE * vec_length(view.velocity) &&
                  clearance->gap > -0.75 * depth;
    if (-closing.rate > view.speed_noise && !grazes) {
        return time;
    }
    closing.gap = greater(depth + clearance->gap, depth / 4);
    closing.rate = fabs(closing.rate) <= view.speed_noise ? 0 : closing.rate;
    return greater(time + safe_step(&closing), just_after(time));
}

// A ball can stay near an oscillating wall for ever without meeting it, so the search takes one cycle at a
// time. Cycles count from `start`, so that the steps do not depend on when the question is asked.
static double cycle_holding(double start, double period, double time) {
    double cycle = floor((time - start) / period);
    if (start + cycle * period > time) {
        return cycle - 1;
    }
    return start + (cycle + 1) * period <= time ? cycle + 1 : cycle;
}

WallTime cr_wall_time(const Flight *flight, Vec gravity, const Obstacle *obstacle, double now, double until) {
    const Wall *wall = obstacle->wall;
    double start = greater(flight->time, wall->time);
    double period = wall->def.oscillate.period;
    double time = start;
    double end = INFINITY;
    if (wall->oscillates) {
        double cycle = cycle_holding(start, period, now);
        time = start + cycle * period;
        end = greater(start + (cycle + 1) * period, just_after(now));
    }
    for (int steps = 0; time <= until && time < end; steps++) {
        double next = step_from(flight, gravity, obstacle, time);
        if (next == time || steps == MAX_STEPS) {
            return (WallTime){time, true};
        }
        time = next;
    }
    if (time >= end && time < INFINITY) {
        return (WallTime){greater(start + cycle_holding(start, period, time) * period, end), false};
    }
    return (WallTime){INFINITY, false};
}
