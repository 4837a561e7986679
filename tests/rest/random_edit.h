// What a game might do to a scene while it runs.
#ifndef CAROM_TESTS_RANDOM_EDIT_H
#define CAROM_TESTS_RANDOM_EDIT_H

#include "base/random.h"
#include "rest/random_scene.h"

// Makes one edit to `world`, which is the scene's or a copy of it. None moves a body, so none may be refused.
carom_status random_edit(const RandomScene *scene, carom_world *world, Random *random);

#endif
