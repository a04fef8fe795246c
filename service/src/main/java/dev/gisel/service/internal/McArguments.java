package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.UsageError;
import dev.gisel.gmir.internal.amdgpu.AmdgpuTarget;
import dev.gisel.mc.internal.amdgpu.McOptions;
import java.util.List;

/** The command line of {@code gisel mc}, which is that of LLVM's llvm-mc. The triple is empty if none was named. */
record McArguments(
        String input,
        String output,
        String triple,
        String processor,
        String features,
        boolean disassembles,
        boolean showsEncoding) {
    static McArguments parse(List<String> words) {
        OwnFlags flags = new OwnFlags(words);
        boolean disassembles = flags.isOn("disassemble");
        if (flags.isOn("assemble") && disassembles) {
            throw new UsageError("-assemble and -disassemble exclude each other", "");
        }
        boolean showsEncoding = flags.isOn("show-encoding");
        String output = flags.value("o");
        String triple = flags.value("triple");
        String architecture = flags.value("arch");
        if (!architecture.isEmpty() && !architecture.equals(AmdgpuTarget.ARCHITECTURE)) {
            throw new UsageError("-arch cannot be '" + architecture + "'", "only amdgcn is assembled");
        }
        String processor = flags.value("mcpu");
        String features = String.join(",", flags.values("mattr"));
        String type = flags.value("filetype");
        if (!type.isEmpty() && !type.equals("asm")) {
            throw new UsageError("-filetype=" + type + " is not supported", "-show-encoding prints the bytes");
        }
        List<String> files = flags.operands("mc");
        if (files.size() > 1) {
            throw new UsageError("mc reads one file, not " + files.size(), "");
        }
        if (processor.isEmpty()) {
            throw new UsageError("mc needs a GPU", "name one, as in -mcpu=gfx900");
        }
        return new McArguments(
                files.isEmpty() ? LlcArguments.STANDARD_STREAM : files.get(0),
                output.isEmpty() ? LlcArguments.STANDARD_STREAM : output,
                triple.isEmpty() ? architecture : triple,
                processor,
                features,
                disassembles,
                showsEncoding);
    }

    McOptions options() {
        return McOptions.of(triple, processor, features, disassembles, showsEncoding);
    }
}
