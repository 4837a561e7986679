// carom scenes: lists the gallery, or prints one of its scenes.
#include <stdio.h>
#include <string.h>

#include "command.h"
#include "scene/scene.h"

static int longest_name(void) {
    size_t longest = 0;
    for (size_t i = 0; i < cr_gallery_count(); i++) {
        size_t length = strlen(cr_gallery_at(i)->name);
        longest = length > longest ? length : longest;
    }
    return (int)longest;
}

static ExitStatus list_gallery(void) {
    int width = longest_name();
    for (size_t i = 0; i < cr_gallery_count(); i++) {
        const GalleryScene *scene = cr_gallery_at(i);
        SceneError error;
        SceneInfo info;
        Tree *tree = cr_scene_parse(scene->name, scene->text, scene->size, &error);
        bool described = tree && cr_scene_describe(tree, scene->name, &info, &error);
        if (described) {
            printf("%-*s  %s\n", width, scene->name, info.title);
        }
        cr_tree_free(tree);
        if (!described) {
            return FAIL("%s: %s", scene->name, error.cause);
        }
    }
    return STATUS_OK;
}

static ExitStatus print_scene(const char *name) {
    const GalleryScene *scene = cr_gallery_find(name);
    if (scene) {
        fwrite(scene->text, 1, scene->size, stdout);
        return STATUS_OK;
    }
    const char *suggestion = cr_gallery_suggest(name);
    if (suggestion) {
        return REFUSE("the gallery has no '%s'; did you mean '%s'?", name, suggestion);
    }
    return REFUSE("the gallery has no '%s'; 'carom scenes' lists it", name);
}

static ExitStatus scenes_command(const Arguments *arguments) {
    return arguments->operand ? print_scene(arguments->operand) : list_gallery();
}

const Command cr_scenes_command = {
    .name = "scenes",
    .summary = "List the built-in scenes, or print one",
    .operand = "NAME",
    .operand_optional = true,
    .details = "To start a scene of your own from one of these:\n"
               "  carom scenes disk-box > mine.json\n",
    .run = scenes_command,
};
