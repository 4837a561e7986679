// The impact law without a world, for a program that finds its own contacts. A sphere hits a rough floor,
// grips, and leaves rolling at 5/7 of its speed along the floor.
#include <carom/carom.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    const double mass = 2, radius = 0.1;
    carom_collider sphere = {
        .mass = mass,
        .inertia = 0.4 * mass * radius * radius,
        .arm = {0, -radius, 0},
        .velocity = {7, -10, 0},
    };
    carom_collider ground = {.mass = INFINITY, .inertia = INFINITY};

    carom_material_def rough = carom_default_material_def();
    rough.restitution.value = 0.8;
    rough.friction.value = 0.5;

    carom_collision collision;
    carom_error error;
    if (carom_collide(&sphere, &ground, (carom_vec){0, 1, 0}, &rough, &collision, &error) != CAROM_OK) {
        fprintf(stderr, "%s: %s\n", error.field, error.message);
        return 1;
    }
    printf("velocity (%g, %g), spin %g\n", sphere.velocity.x, sphere.velocity.y, sphere.spin.z);
    printf("lost %g to restitution and %g to friction\n", collision.restitution_loss,
           collision.friction_loss);
    return 0;
}
