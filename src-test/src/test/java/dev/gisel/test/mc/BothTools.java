package dev.gisel.test.mc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gisel.test.Cli;
import dev.gisel.test.Llvm;
import dev.gisel.test.Outcome;
import dev.gisel.test.Project;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** gisel mc and LLVM's llvm-mc with the same flags. Each gets many lines in one run, and answers for each. */
record BothTools(String flags) {
    /** What a tool printed for one line, and its first complaint of it, or empty. */
    record Answer(String text, String complaint) {
        boolean isRefusal() {
            return text.isEmpty() || complaint.startsWith("error") || complaint.contains("invalid instruction");
        }

        String bytes() {
            return text.substring(text.lastIndexOf('[')).strip();
        }
    }

    /** An instruction that is the same on all GPUs, and stands between the lines. */
    private static final String DIVIDER = "v_mov_b32_e32 v255, 0x7e57ab1e";

    private static final String DIVIDER_BYTES = "[0xff,0x02,0xfe,0x7f,0x1e,0xab,0x57,0x7e]";
    private static final Pattern COMPLAINT = Pattern.compile("(?m)^<stdin>:(\\d+):\\d+: (.*)$");

    List<Answer> gisel(List<String> lines) {
        return answers(Cli.run("mc " + flagsFor(lines), input(lines)), lines.size());
    }

    List<Answer> llvm(List<String> lines) {
        List<String> words = List.of(flagsFor(lines).split(" ", -1));
        return answers(Llvm.run("llvm-mc-22", words, Project.root(), input(lines)), lines.size());
    }

    private static boolean areBytes(List<String> lines) {
        return lines.get(0).startsWith("[");
    }

    private String flagsFor(List<String> lines) {
        return "-triple=amdgcn -show-encoding " + flags + (areBytes(lines) ? " -disassemble" : "");
    }

    private static String input(List<String> lines) {
        String divider = "\n" + (areBytes(lines) ? DIVIDER_BYTES : DIVIDER) + "\n";
        return String.join(divider, lines) + divider;
    }

    private static List<Answer> answers(Outcome outcome, int count) {
        assertThat(outcome.status()).isBetween(0, 1);
        assertThat(outcome.stderr().lines().filter(line -> line.contains("internal error")))
                .isEmpty();
        Map<Integer, String> complaints = new HashMap<>();
        COMPLAINT
                .matcher(outcome.stderr())
                .results()
                .forEach(found -> complaints.putIfAbsent(Integer.parseInt(found.group(1)) / 2, found.group(2)));
        String[] texts = outcome.stdout().split("\t" + DIVIDER + ".*\n", -1);
        assertThat(texts.length).isEqualTo(count + 1);
        return IntStream.range(0, count)
                .mapToObj(index -> new Answer(texts[index], complaints.getOrDefault(index, "")))
                .toList();
    }
}
