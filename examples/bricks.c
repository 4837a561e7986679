// A game loop: advance a frame, read its impacts, and change the world in reply. Each brick is a wall that
// disappears when the ball hits it.
#include <carom/carom.h>
#include <stdio.h>

enum {
    BRICKS = 8,
    FRAMES_PER_SECOND = 60,
    MAX_FRAMES = 600 * FRAMES_PER_SECOND,
};

static carom_status set_up(carom_world *world) {
    carom_body_def ball = carom_default_body_def();
    ball.radius = 0.2;
    ball.position = (carom_vec){4, 1, 0};
    ball.velocity = (carom_vec){5.3, 7.1, 0};
    carom_status status = carom_body_add(world, &ball, NULL);
    for (int i = 0; i < BRICKS && status == CAROM_OK; i++) {
        carom_wall_def brick = carom_default_wall_def();
        brick.shape = CAROM_WALL_SEGMENT;
        brick.from = (carom_vec){i + 0.2, 8, 0};
        brick.to = (carom_vec){i + 0.8, 8, 0};
        brick.radius = 0.15;
        status = carom_wall_add(world, &brick, NULL);
    }
    return status;
}

// Returns how many broke.
static int break_bricks(carom_world *world) {
    int broken = 0;
    carom_impacts impacts = carom_world_impacts(world);
    for (size_t i = 0; i < impacts.count; i++) {
        // A side of the box has no handle, and a brick that was hit twice has a stale one. Neither breaks.
        const carom_impact *impact = &impacts.items[i];
        if (carom_wall_remove(world, impact->wall) == CAROM_OK) {
            printf("t = %6.3f: a brick broke at x = %.2f\n", impact->time, impact->point.x);
            broken++;
        }
    }
    return broken;
}

int main(void) {
    carom_world_def def = carom_default_world_def();
    def.box.enabled = true;
    def.box.max = (carom_vec){BRICKS, 10, 0};
    carom_world *world;
    carom_error error;
    if (carom_world_create(&def, &world, &error) != CAROM_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    int left = BRICKS;
    carom_status status = set_up(world);
    for (int frame = 0; frame < MAX_FRAMES && left > 0 && status == CAROM_OK; frame++) {
        status = carom_world_advance(world, 1.0 / FRAMES_PER_SECOND);
        left -= status == CAROM_OK ? break_bricks(world) : 0;
    }
    if (status == CAROM_OK) {
        printf("%d bricks left\n", left);
    } else {
        fprintf(stderr, "%s\n", carom_world_error(world)->message);
    }
    carom_world_destroy(world);
    return status != CAROM_OK;
}
