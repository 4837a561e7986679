// The contact solver's state in a snapshot.
#include "world/snapshot_layout.h"

void cr_code_ticking(Snapshot *snapshot) {
    Codec *codec = &snapshot->codec;
    Stage *stage = &snapshot->world->stage;
    Rest *rest = &snapshot->world->rest;
    cr_code_u64(codec, &rest->ticks);
    cr_code_double(codec, &stage->pace);
    cr_code_double(codec, &stage->coarseness);
    cr_code_double(codec, &stage->next_tick);
    cr_code_past_time(snapshot, &rest->rates_since);
    double *numbers[] = {&rest->fastest, &rest->stretch,    &rest->load,           &rest->most_lost,
                         &rest->deepest, &rest->rates.work, &rest->rates.box_push, &rest->rates.virial};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        cr_code_double(codec, numbers[i]);
        codec_expect(codec, isfinite(*numbers[i]));
    }
    cr_code_sum(codec, &rest->sleeping_push);
    cr_code_sum(codec, &rest->sleeping_virial);
    cr_code_bool(codec, &rest->running);
    cr_code_bool(codec, &rest->disturbed);
    cr_code_bool(codec, &rest->has_sticky_bonds);
    codec_expect(codec, stage->pace > 0 && stage->pace <= CAROM_MAX_MAGNITUDE &&
                            stage->next_tick >= stage->now && rest->fastest >= 0 && rest->load >= 0 &&
                            rest->stretch >= 1 && stage->coarseness >= 1 && stage->coarseness <= 16);
}

static void code_bond(Snapshot *snapshot, Bond *bond) {
    Codec *codec = &snapshot->codec;
    cr_code_u64(codec, &bond->other);
    cr_code_double(codec, &bond->force);
    cr_code_reachable(snapshot, &bond->friction, 3);
    cr_code_reachable(snapshot, &bond->rolling, 3);
    cr_code_double(codec, &bond->fresh_force);
    cr_code_reachable(snapshot, &bond->fresh_friction, 3);
    cr_code_bool(codec, &bond->solved);
    cr_code_bool(codec, &bond->resting);
    cr_code_bool(codec, &bond->sticky);
    codec_expect(codec, bond->force >= 0 && isfinite(bond->force) && isfinite(bond->fresh_force) &&
                            (other_is_wall(bond->other) ||
                             bond->other >> IMAGE_BITS < bodies_end(&snapshot->world->stage.bodies)));
}

static void write_bonds(Snapshot *snapshot, uint32_t body, const Bonds *bonds) {
    uint32_t first = snapshot->world->stage.bodies.holds[body].first_bond;
    size_t count = 0;
    for (uint32_t place = first; place != 0; place = bonds->items[place - 1].next) {
        count++;
    }
    cr_code_count(&snapshot->codec, &count, 1);
    for (uint32_t place = first; place != 0; place = bonds->items[place - 1].next) {
        code_bond(snapshot, &bonds->items[place - 1]);
    }
}

static void read_bonds(Snapshot *snapshot, uint32_t body, Bonds *bonds) {
    Stage *stage = &snapshot->world->stage;
    size_t count = 0;
    cr_code_count(&snapshot->codec, &count, sizeof(Other));
    if (!snapshot_had_memory(snapshot, array_reserve(&stage->allocator, bonds, bonds->count + count))) {
        return;
    }
    stage->bodies.holds[body].first_bond = count > 0 ? (uint32_t)bonds->count + 1 : 0;
    for (size_t i = 0; i < count; i++) {
        Bond *bond = &bonds->items[bonds->count++];
        *bond = (Bond){.body = body, .next = i + 1 < count ? (uint32_t)bonds->count + 1 : 0};
        code_bond(snapshot, bond);
    }
}

// An island goes by its first owner, which also brings its own numbers. Returns it, or NULL.
static Island *code_island(Snapshot *snapshot, uint32_t owner) {
    Codec *codec = &snapshot->codec;
    Stage *stage = &snapshot->world->stage;
    Rest *rest = &snapshot->world->rest;
    Hold *holds = stage->bodies.holds;
    uint32_t first = codec_reads(codec) ? 0 : rest->islands.items[holds[owner].island].owners.items[0];
    first = cr_code_choice(codec, first, owner);
    if (codec_reads(codec)) {
        if (!codec_expect(codec, stage_traits(stage, first) & ASLEEP) ||
            (first == owner &&
             !snapshot_had_memory(snapshot, array_push(&stage->allocator, &rest->islands, (Island){0})))) {
            return NULL;
        }
        uint32_t place = first == owner ? (uint32_t)rest->islands.count - 1 : holds[first].island;
        FOR_EACH_MEMBER(member, stage, owner) {
            holds[member].island = place;
        }
        snapshot_had_memory(snapshot,
                            array_push(&stage->allocator, &rest->islands.items[place].owners, owner));
    }
    cr_code_bool(codec, &holds[owner].alone);
    Island *island = &rest->islands.items[holds[owner].island];
    if (first == owner) {
        cr_code_double(codec, &island->box_push);
        cr_code_double(codec, &island->virial);
    }
    return island;
}

void cr_code_bonds(Snapshot *snapshot) {
    Codec *codec = &snapshot->codec;
    Stage *stage = &snapshot->world->stage;
    for (uint32_t owner = 1; owner < bodies_end(&stage->bodies) && !codec->failed; owner++) {
        unsigned traits = stage_traits(stage, owner);
        if (!(traits & (HELD | ASLEEP)) || owner_of(stage, owner) != owner) {
            continue;
        }
        Island *island = traits & ASLEEP ? code_island(snapshot, owner) : NULL;
        if (codec_reads(codec) && traits & HELD) {
            rest_list_held(&snapshot->world->rest, owner);
        }
        FOR_EACH_MEMBER(member, stage, codec->failed ? 0 : owner) {
            if (codec_reads(codec)) {
                read_bonds(snapshot, member, island ? &island->bonds : &stage->bonds);
            } else {
                write_bonds(snapshot, member, island ? &island->bonds : &stage->bonds);
            }
        }
    }
}
