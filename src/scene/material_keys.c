#include "scene/material_keys.h"

static const Field MODEL_FIELDS[] = {{"model", REQUIRED, cr_read_later, 0}};
static const Schema MODEL = SCHEMA(MODEL_FIELDS, NULL);

static bool read_ramp_speeds(const Node *node, void *target) {
    carom_restitution *ramp = target;
    ramp->speeds = cr_read_array(node, cr_read_non_negative, sizeof(double), &ramp->point_count);
    return ramp->speeds != NULL;
}

static bool read_ramp_values(const Node *node, void *target) {
    carom_restitution *ramp = target;
    size_t count = 0;
    ramp->values = cr_read_array(node, cr_read_fraction, sizeof(double), &count);
    if (ramp->values && count != ramp->point_count) {
        return cr_reject(node, "must be as long as \"speeds\": %zu, not %zu", ramp->point_count, count);
    }
    return ramp->values != NULL;
}

static const Field RAMP_FIELDS[] = {
    {"speeds", REQUIRED, read_ramp_speeds, 0},
    {"values", REQUIRED, read_ramp_values, 0},
};

static const Field VISCOELASTIC_FIELDS[] = {
    {"speed", REQUIRED, cr_read_number, offsetof(carom_restitution, speed)},
    {"value", REQUIRED, cr_read_fraction, offsetof(carom_restitution, value)},
    {"radius", OPTIONAL, cr_read_positive, offsetof(carom_restitution, radius)},
};

static const Field PLASTIC_FIELDS[] = {
    {"yield_speed", REQUIRED, cr_read_number, offsetof(carom_restitution, yield_speed)},
};

static const Choice RESTITUTION_MODELS[] = {
    {"ramp", CAROM_RESTITUTION_RAMP, SCHEMA(RAMP_FIELDS, &MODEL)},
    {"viscoelastic", CAROM_RESTITUTION_VISCOELASTIC, SCHEMA(VISCOELASTIC_FIELDS, &MODEL)},
    {"plastic", CAROM_RESTITUTION_PLASTIC, SCHEMA(PLASTIC_FIELDS, &MODEL)},
};

static bool read_restitution(const Node *node, void *target) {
    carom_restitution *law = target;
    *law = carom_default_material_def().restitution;
    if (!cr_node_is(node, TREE_OBJECT)) {
        return cr_read_fraction(node, &law->value);
    }
    const Choice *model =
        cr_read_variant(node, "model", RESTITUTION_MODELS, COUNT_OF(RESTITUTION_MODELS), law);
    if (model) {
        law->model = (carom_restitution_model)model->value;
    }
    return model != NULL;
}

static const Field EXPONENTIAL_FIELDS[] = {
    {"floor", REQUIRED, cr_read_non_negative, offsetof(carom_friction, floor)},
    {"extra", REQUIRED, cr_read_number, offsetof(carom_friction, extra)},
    {"decay", REQUIRED, cr_read_non_negative, offsetof(carom_friction, decay)},
};

static const Choice FRICTION_MODELS[] = {
    {"exponential", CAROM_FRICTION_EXPONENTIAL, SCHEMA(EXPONENTIAL_FIELDS, &MODEL)},
};

static bool read_friction(const Node *node, void *target) {
    carom_friction *law = target;
    *law = carom_default_material_def().friction;
    if (!cr_node_is(node, TREE_OBJECT)) {
        return cr_read_non_negative(node, &law->value);
    }
    const Choice *model = cr_read_variant(node, "model", FRICTION_MODELS, COUNT_OF(FRICTION_MODELS), law);
    if (model) {
        law->model = (carom_friction_model)model->value;
    }
    return model != NULL;
}

static const Field CONTACT_FIELDS[] = {
    {"restitution", OPTIONAL, read_restitution, offsetof(carom_material_def, restitution)},
    {"friction", OPTIONAL, read_friction, offsetof(carom_material_def, friction)},
    {"tangential_restitution", OPTIONAL, cr_read_fraction,
     offsetof(carom_material_def, tangential_restitution)},
    {"rolling_friction", OPTIONAL, cr_read_non_negative, offsetof(carom_material_def, rolling_friction)},
    {"sticky", OPTIONAL, cr_read_boolean, offsetof(carom_material_def, sticky)},
};
const Schema cr_contact_schema = SCHEMA(CONTACT_FIELDS, NULL);

static const Field MATERIAL_FIELDS[] = {
    {"density", OPTIONAL, cr_read_positive, offsetof(carom_material_def, density)},
};
const Schema cr_material_schema = SCHEMA(MATERIAL_FIELDS, &cr_contact_schema);
