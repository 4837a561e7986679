// carom check: loads a scene exactly as a run would, and stops there.
#include "command.h"
#include "input.h"
#include "text.h"

enum CheckOption {
    SET,
};

static ExitStatus describe(const Input *input) {
    double now = carom_world_time(input->world);
    Phrase span = cr_phrase("at time %.9g", now);
    if (input->duration.kind != UNTIL_UNSET) {
        Until end;
        ExitStatus status = cr_input_end(input, (Until){UNTIL_UNSET, 0}, &end);
        if (status != STATUS_OK) {
            return status;
        }
        span = end.kind == UNTIL_REST ? cr_phrase("from time %.9g until it rests", now)
                                      : cr_phrase("from time %.9g to %.9g", now, end.time);
    }
    cr_print_safely(stdout, input->source.name);
    printf(": ok: %s, %s\n", cr_world_text(input->world).text, span.text);
    return STATUS_OK;
}

static ExitStatus check_command(const Arguments *arguments) {
    Input input;
    ExitStatus status = cr_input_load(&input, arguments->operand, &arguments->options[SET]);
    if (status == STATUS_OK) {
        status = describe(&input);
    }
    cr_input_release(&input);
    return status;
}

const Command cr_check_command = {
    .name = "check",
    .summary = "Find any mistake in a scene, without running it",
    .operand = "INPUT",
    .options = {[SET] = SET_OPTION},
    .details = INPUT_HELP "\nExit status: 0 the input is sound, 2 it is not.\n",
    .run = check_command,
};
