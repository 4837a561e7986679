// Saves a chaotic gas, and replays it from the snapshot in steps of another size. Every bit comes out the
// same.
#include <carom/carom.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 6,
    BODIES = SIDE * SIDE,
};

// After a failure, carom_world_error() says more than the status does.
static void require(carom_status status) {
    if (status != CAROM_OK) {
        fprintf(stderr, "%s\n", carom_status_text(status));
        exit(1);
    }
}

static carom_world *create_gas(void) {
    carom_world_def def = carom_default_world_def();
    def.box.enabled = true;
    def.box.max = (carom_vec){SIDE, SIDE, 0};
    carom_world *world;
    require(carom_world_create(&def, &world, NULL));
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            carom_body_def disk = carom_default_body_def();
            disk.radius = 0.3;
            disk.position = (carom_vec){column + 0.5, row + 0.5, 0};
            disk.velocity = (carom_vec){row - 0.37 * column, 1.9 - 0.71 * column, 0};
            require(carom_body_add(world, &disk, NULL));
        }
    }
    return world;
}

static carom_world *copy_world(const carom_world *world) {
    size_t size = carom_snapshot_size(world);
    void *bytes = malloc(size);
    require(bytes ? carom_snapshot_save(world, bytes, size) : CAROM_OUT_OF_MEMORY);
    carom_world *copy;
    require(carom_snapshot_restore(bytes, size, NULL, &copy, NULL));
    free(bytes);
    return copy;
}

static int count_matches(const carom_world *first, const carom_world *second) {
    carom_vec a[BODIES], b[BODIES];
    require(carom_world_read_bodies(first, &(carom_body_arrays){.positions = a}, BODIES));
    require(carom_world_read_bodies(second, &(carom_body_arrays){.positions = b}, BODIES));
    int matches = 0;
    for (int i = 0; i < BODIES; i++) {
        matches += a[i].x == b[i].x && a[i].y == b[i].y;
    }
    return matches;
}

int main(void) {
    carom_world *original = create_gas();
    require(carom_world_advance_to(original, 10, NULL));
    carom_world *replay = copy_world(original);

    require(carom_world_advance_to(original, 50, NULL));
    for (int frame = 10 * 60; frame <= 50 * 60; frame++) {
        require(carom_world_advance_to(replay, frame / 60.0, NULL));
    }

    printf("after %llu impacts between them, %d of %d disks are in exactly the same place\n",
           (unsigned long long)carom_world_ledger(replay).pair_impacts, count_matches(original, replay),
           BODIES);
    carom_world_destroy(replay);
    carom_world_destroy(original);
    return 0;
}
