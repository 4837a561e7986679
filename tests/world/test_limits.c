// Ending an advance early.
#include "support/gases.h"
#include "support/state.h"
#include "support/worlds.h"

#define END 100.0

typedef struct Watch {
    int calls, stop_at; // a `stop_at` of 0 never stops
    double latest_time;
} Watch;

static bool should_stop(void *context, double time) {
    Watch *watch = context;
    assert_at_least(time, watch->latest_time);
    watch->latest_time = time;
    return ++watch->calls == watch->stop_at;
}

static carom_limits watched_by(Watch *watch) {
    carom_limits limits = carom_default_limits();
    limits.should_stop = should_stop;
    limits.context = watch;
    return limits;
}

static carom_world *busy_world(void) {
    return gas_world(gas_box(2, 400, 0.5, false), 400, 1);
}

static void assert_ends_as_if_never_stopped(carom_world *world) {
    carom_world *straight = busy_world();
    run_until(straight, END);
    run_until(world, END);
    assert_same_state(world, straight);
    carom_world_destroy(straight);
}

static void an_advance_stops_at_the_impact_that_meets_the_limit(void **state) {
    (void)state;
    carom_world *world = busy_world();
    carom_limits limits = carom_default_limits();
    uint64_t total = 0;
    for (limits.impacts = 1; limits.impacts < 10000; limits.impacts *= 3) {
        assert_int_equal(carom_world_advance_to(world, END, &limits), CAROM_INTERRUPTED);
        total += limits.impacts;
        assert_int_equal(impact_count(world), total);
        carom_impacts impacts = carom_world_impacts(world);
        assert_int_equal(impacts.count, limits.impacts);
        assert_close(carom_world_time(world), impacts.items[impacts.count - 1].time, 0);
        assert_books_balance(world, 1e-12);
    }
    assert_ends_as_if_never_stopped(world);
    carom_world_destroy(world);
}

static void an_advance_can_be_cancelled_and_taken_up_again(void **state) {
    (void)state;
    carom_world *world = busy_world();
    Watch watch = {.stop_at = 3};
    carom_limits limits = watched_by(&watch);
    assert_int_equal(carom_world_advance_to(world, END, &limits), CAROM_INTERRUPTED);
    assert_int_equal(watch.calls, 3);
    assert_true(watch.latest_time > 0 && watch.latest_time < END);
    assert_close(carom_world_time(world), watch.latest_time, 0);
    assert_at_most(deepest_overlap(world), 5e-10);
    assert_ends_as_if_never_stopped(world);
    carom_world_destroy(world);
}

static void limits_that_are_not_reached_change_nothing(void **state) {
    (void)state;
    carom_world *world = busy_world();
    Watch watch = {0};
    carom_limits limits = watched_by(&watch);
    limits.impacts = UINT64_MAX;
    assert_done(world, carom_world_advance_to(world, END, &limits));
    assert_true(watch.calls > 3);
    assert_close(carom_world_time(world), END, 0);
    assert_ends_as_if_never_stopped(world);
    carom_world_destroy(world);
}

// These two balls cross the box for ever and never meet.
static void a_run_without_impacts_can_be_cancelled_too(void **state) {
    (void)state;
    carom_world *world = create_world(box_def(2, 10, true));
    add_ball(world, 1, xy(1, 2), xy(1, 0));
    add_ball(world, 1, xy(1, 7), xy(-1, 0));
    Watch watch = {.stop_at = 2};
    carom_limits limits = watched_by(&watch);
    assert_int_equal(carom_world_advance_to(world, 1e15, &limits), CAROM_INTERRUPTED);
    assert_int_equal(impact_count(world), 0);
    carom_world_destroy(world);
}

static void a_run_can_be_stopped_between_impacts_of_the_same_instant(void **state) {
    (void)state;
    carom_world *world = open_world(1);
    add_ball(world, 1, x_only(-1), x_only(1));
    carom_body last = {0};
    for (int i = 1; i <= 4; i++) {
        last = add_ball(world, 1, x_only(i), VEC_ZERO);
    }
    carom_limits limits = carom_default_limits();
    limits.impacts = 2;
    assert_int_equal(carom_world_advance_to(world, 2, &limits), CAROM_INTERRUPTED);
    assert_close(carom_world_time(world), 1, 0);
    carom_world *copy = copy_world(world);
    run_until(world, 2);
    run_until(copy, 2);
    assert_close(position_of(world, last).x, 5, 0);
    assert_same_state(world, copy);
    carom_world_destroy(copy);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_advance_stops_at_the_impact_that_meets_the_limit),
        cmocka_unit_test(an_advance_can_be_cancelled_and_taken_up_again),
        cmocka_unit_test(limits_that_are_not_reached_change_nothing),
        cmocka_unit_test(a_run_without_impacts_can_be_cancelled_too),
        cmocka_unit_test(a_run_can_be_stopped_between_impacts_of_the_same_instant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
