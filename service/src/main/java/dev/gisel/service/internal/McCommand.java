package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.mc.internal.amdgpu.Listing;
import dev.gisel.mc.internal.amdgpu.McOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;

/** {@code gisel mc}. */
final class McCommand implements Command {
    private static final String HELP = """
            Usage: gisel mc -mcpu=GPU [-show-encoding] [-disassemble] [FILE]
            Assembles or disassembles the vector ALU of GFX8 to GFX12 (VOP1, VOP2, VOPC, VOP3 and VOP3P), as
            LLVM 22's llvm-mc does. Reports every line at fault, prints the others, and then exits 1.
              -mcpu GPU        from gfx801 to gfx1201
              -show-encoding   also prints each instruction's bytes
              -disassemble     FILE holds bytes, written as 0x00,0x00,0x00,0x7e
              -mattr FEATURES  +wavefrontsize32, +wavefrontsize64, +real-true16 or -real-true16
              -triple TRIPLE   default: amdgcn
              -o OUT           default: standard output
            """;

    @Override
    public String help() {
        return HELP;
    }

    @Override
    public boolean fitsDaemon(List<String> words, Console console) {
        return true;
    }

    @Override
    public int run(List<String> words, Console console) throws IOException {
        McArguments arguments = McArguments.parse(words);
        McOptions options = arguments.options();
        try (BufferedReader in = console.open(arguments.input())) {
            Listing listing = Listing.of(
                    options, in, (severity, problem) -> console.report(problem, severity, arguments.input()));
            if (!listing.hasFailed() || arguments.output().equals(LlcArguments.STANDARD_STREAM)) {
                console.write(arguments.output(), out -> out.write(listing.text()));
            }
            return listing.hasFailed() ? FAILED : DONE;
        }
    }
}
