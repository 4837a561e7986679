#include "scene/body_keys.h"

#include "scene/materials.h"

static bool read_angle(const Node *node, void *target) {
    double *angle = target;
    if (!cr_read_number(node, angle)) {
        return false;
    }
    return node->loader->dimensions == 2 || *angle == 0 || cr_reject(node, "only a body in 2D has an angle");
}

static bool read_spin(const Node *node, void *target) {
    carom_vec *spin = target;
    if (node->loader->dimensions == 3) {
        return cr_read_vector(node, spin);
    }
    if (!cr_read_number(node, &spin->z)) {
        return false;
    }
    return node->loader->dimensions == 2 || spin->z == 0 || cr_reject(node, "a body in 1D cannot spin");
}

static const Field BODY_FIELDS[] = {
    {"shape", OPTIONAL, cr_read_later, 0},
    {"name", OPTIONAL, cr_read_text, offsetof(carom_body_def, name)},
    {"velocity", OPTIONAL, cr_read_vector, offsetof(carom_body_def, velocity)},
    {"mass", OPTIONAL, cr_read_mass, offsetof(carom_body_def, mass)},
    {"material", OPTIONAL, cr_read_material, offsetof(carom_body_def, material)},
    {"angle", OPTIONAL, read_angle, offsetof(carom_body_def, angle)},
    {"spin", OPTIONAL, read_spin, offsetof(carom_body_def, spin)},
    {"damping", OPTIONAL, cr_unsupported_unless_zero, 0},
    {"spin_damping", OPTIONAL, cr_unsupported_unless_zero, 0},
    {"track", OPTIONAL, cr_unsupported, 0},
};
const Schema cr_body_schema = SCHEMA(BODY_FIELDS, NULL);

bool cr_check_body_shape(const Node *body) {
    static const Choice shapes[] = {
        {.word = "ball"},
        {.word = "box", .value = UNSUPPORTED},
        {.word = "capsule", .value = UNSUPPORTED},
        {.word = "polygon", .value = UNSUPPORTED},
    };
    Node shape = cr_node_member(body, "shape");
    return !shape.tree || cr_read_choice(&shape, shapes, COUNT_OF(shapes));
}
