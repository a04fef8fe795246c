package dev.gisel.service.internal;

import dev.gisel.api.internal.LlcArguments;
import dev.gisel.api.internal.Settings;
import dev.gisel.api.internal.UsageError;
import dev.gisel.checks.internal.run.LlvmIr;
import dev.gisel.gmir.internal.amdgpu.Gpu;
import dev.gisel.gmir.internal.ir.InputError;
import dev.gisel.gmir.internal.ir.Release;
import dev.gisel.mc.internal.amdgpu.AssemblyAsMir;
import dev.gisel.mc.internal.amdgpu.McOptions;
import dev.gisel.service.internal.compile.Llc;
import dev.gisel.service.internal.compile.Translation;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The input of a command that takes MIR, or LLVM IR or bitcode for llc to translate. */
final class MirInput {
    static final String HELP = """
              --llc PATH        for LLVM IR or bitcode, the llc that translates it; default: as for 'gisel compile'
              --keep-mir OUT    writes that translation, to which line numbers refer
            """;

    private static final int SNIFFED = 1 << 16;

    private static final String VECTOR_INSTRUCTION = "(?im)^\uFEFF?[ \t]*+([\\w.]++:[ \t]*+)?v_\\w++([ \t]|$)";
    private static final String NO_ASSEMBLY = "(?m)^\uFEFF?(---|[ \t]*+(body:|define ))";

    private final String llc;
    private final String kept;
    private boolean translated;
    private boolean takesAssembly;
    private @Nullable AssemblyAsMir assembly;

    /** Takes its flags. */
    MirInput(OwnFlags own) {
        llc = own.value("llc");
        kept = own.value("keep-mir");
    }

    /** Whether llc's arguments name a file that needs no other program to be read. */
    static boolean isFileOfMir(List<String> words, Console console) throws IOException {
        String input = new LlcArguments(words).input();
        if (input.equals(LlcArguments.STANDARD_STREAM)) {
            return false;
        }
        try (InputStream in = console.stream(input)) {
            return !LlvmIr.is(in.readNBytes(SNIFFED));
        }
    }

    BufferedReader open(LlcArguments arguments, Console console) throws IOException {
        InputStream in = new BufferedInputStream(console.stream(arguments.input()));
        in.mark(SNIFFED);
        byte[] start = in.readNBytes(SNIFFED);
        in.reset();
        if (takesAssembly && isAssembly(arguments.input(), new String(start, StandardCharsets.UTF_8))) {
            return assembled(in, arguments.settings(), console);
        }
        if (!LlvmIr.is(start)) {
            return new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
        }
        try (in) {
            String file = Console.nameOf(arguments.input());
            byte[] source = in.readAllBytes();
            Settings settings = arguments.settings();
            String mir = Translation.of(source, file, Llc.agreedWith(settings, llc, source), settings, List.of());
            if (!kept.isEmpty()) {
                console.write(kept, out -> out.write(mir));
            }
            translated = true;
            return new BufferedReader(new StringReader(mir));
        }
    }

    /** Lets the input be assembly text too. */
    MirInput orAssembly() {
        takesAssembly = true;
        return this;
    }

    private static boolean isAssembly(String name, String start) {
        return !Pattern.compile(NO_ASSEMBLY).matcher(start).find()
                && (name.endsWith(".s")
                        || Pattern.compile(VECTOR_INSTRUCTION).matcher(start).find());
    }

    private BufferedReader assembled(InputStream in, Settings settings, Console console) throws IOException {
        try (BufferedReader text = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8))) {
            if (settings.processor.isEmpty() || (settings.release != null && settings.release != Release.DEFAULT)) {
                throw new UsageError("assembly text needs -mcpu, and is read as LLVM 22 reads it", "");
            }
            settings.release = Release.DEFAULT;
            Gpu gpu = McOptions.gpu(settings.triple, settings.processor, settings.features);
            AssemblyAsMir read = new AssemblyAsMir(gpu, text, settings.warned);
            assembly = read;
            if (!kept.isEmpty()) {
                console.write(kept, out -> out.write(read.mir()));
            }
            return new BufferedReader(new StringReader(read.mir()));
        }
    }

    /** Returns an error of the MIR at the line of assembly that it was made from, if there is one. */
    InputError asWritten(InputError error) {
        return assembly == null ? error : assembly.asWritten(error);
    }

    /** Returns MIR's name for a register that is named as in assembly, if the input is that. */
    String registerInMir(String name) {
        return assembly == null ? name : assembly.registerInMir(name);
    }

    /** Whether the MIR that was read is in no file that the user has. */
    boolean isUnseen() {
        return translated && kept.isEmpty();
    }

    /** Returns llc's arguments with the MIR that was read in place of this input. */
    List<String> withMirNamed(List<String> words, String input) {
        List<String> named = new ArrayList<>(words);
        if (translated) {
            named.remove(input);
            named.add(nameFor(input));
        }
        return named;
    }

    /** Returns the name of the MIR that was read from this input. */
    String nameFor(String input) {
        return !translated ? input : kept.isEmpty() ? Translation.nameOf(Console.nameOf(input)) : kept;
    }
}
