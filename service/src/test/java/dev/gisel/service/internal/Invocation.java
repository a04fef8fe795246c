package dev.gisel.service.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What a command line gave, run in this process. */
record Invocation(int status, String out, String err) {
    static Invocation of(String stdin, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Commands.run(
                List.of(arguments),
                new Console(new ByteArrayInputStream(stdin.getBytes(StandardCharsets.UTF_8)), out, err, 2));
        return new Invocation(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** Returns a function whose fifth line defines {@code %x}, and whose sixth is the given one. */
    static String function(String line) {
        return "---\nname: f\nbody: |\n  bb.0:\n    %x:_(s32) = COPY $vgpr0\n    " + line + "\n...\n";
    }
}
