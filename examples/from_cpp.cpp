// The headers work unchanged from C++. This calls a function from each of them.
#include <carom/carom.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

namespace {

using World = std::unique_ptr<carom_world, decltype(&carom_world_destroy)>;

void require(carom_status status) {
    if (status != CAROM_OK) {
        throw std::runtime_error(carom_status_text(status));
    }
}

World create_world() {
    carom_world_def def = carom_default_world_def();
    def.material = carom_default_material_def();
    def.material.restitution.value = 0.5;
    carom_world *world = nullptr;
    require(carom_world_create(&def, &world, nullptr));
    return {world, carom_world_destroy};
}

} // namespace

int main() {
    World world = create_world();

    carom_wall_def ground = carom_default_wall_def();
    ground.normal = {0, 1, 0};
    require(carom_wall_add(world.get(), &ground, nullptr));

    carom_body_def ball = carom_default_body_def();
    ball.mass = 2;
    ball.position = {0, 2.5, 0};
    ball.velocity = {0, -4, 0};
    require(carom_body_add(world.get(), &ball, nullptr));

    require(carom_world_advance(world.get(), 1));
    std::cout << "impacts: " << carom_world_impacts(world.get()).count << '\n'
              << "energy lost: " << carom_world_ledger(world.get()).energy.dissipated.restitution << '\n';

    std::vector<char> snapshot(carom_snapshot_size(world.get()));
    require(carom_snapshot_save(world.get(), snapshot.data(), snapshot.size()));
}
