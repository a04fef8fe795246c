package dev.gisel.test.mc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds gisel mc to llvm-mc-22 on every opcode that LLVM's disassembler knows. MC_DRAWS in the environment says how many
 * variants of each are drawn, MC_SEED picks them, and MC_GPUS lists other flags, parted by semicolons.
 */
class McAgainstLlvmTest {
    private static final int DRAWS = Integer.parseInt(System.getenv().getOrDefault("MC_DRAWS", "2"));
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("MC_SEED", "1"));

    /** What LLVM makes of a line that gisel may refuse: another class, a symbol, or bytes that mean something else. */
    private static final Pattern NOT_OURS = Pattern.compile(
            "src0_sel|fixup A|v_pk_fmac.*op_sel|/\\*Invalid|v_interp_\\w+_f32|lit\\(|v_div_scale.*\\||v_(\\w+_(co|scale)|addc|subb|add_u32|sub_u32|subrev_u32)\\w* [^ ]+ src_");

    /** Spellings that LLVM takes and drops or mends. gisel must take the line that LLVM prints for them. */
    private static final Pattern LAX = Pattern.compile("cannot have this (op_sel|neg_)|a minus cannot|use of lit"
            + "|has no op_sel.*op_sel:\\[0(,0)*]|does not fit.*([0-9]e-[78]|v_ldexp_f16)");

    /** LLVM's disassembler takes the constant of v_madak and its kin for the code of an inline one. */
    private static final Pattern MISREAD = Pattern.compile("v_(mad|fma)[am]k_.* 0x[89a-df][0-9a-f]\\b");

    private final List<String> differences = new ArrayList<>();

    static Stream<String> gpus() {
        String usual = "gfx803;gfx900;gfx1030;gfx1100;gfx1200";
        return Stream.of(System.getenv().getOrDefault("MC_GPUS", usual).split(";", -1));
    }

    @ParameterizedTest
    @MethodSource("gpus")
    void textAndBytesAreLlvms(String gpu) {
        BothTools tools = new BothTools("-mcpu=" + gpu);
        Draws draws = new Draws(SEED);
        List<String> plain = everyInstruction(tools, gpu.matches("gfx1.*") ? 10 : 9);
        assertThat(plain.size()).isGreaterThan(700);
        List<String> lines = new ArrayList<>(plain);
        for (int round = 0; round < DRAWS; round++) {
            plain.forEach(instruction -> lines.add(draws.variantOf(instruction)));
        }
        List<String> bytes = compareAssembly(tools, lines, plain.size());
        assertThat(bytes.size()).isGreaterThan(plain.size() + DRAWS * plain.size() / 5);
        compareDisassembly(tools, bytes, true);
        List<String> odd = new ArrayList<>();
        bytes.forEach(each -> odd.addAll(List.of(draws.damaged(each), draws.arbitraryBytes())));
        compareDisassembly(tools, odd, false);
        assertThat(differences.stream().limit(20)).isEmpty();
    }

    /** Returns, for each name and size of encoding, an instruction that LLVM both prints and takes. */
    private static List<String> everyInstruction(BothTools tools, int generation) {
        List<String> printed = tools.llvm(Draws.everyOpcode(generation)).stream()
                .filter(answer -> !answer.isRefusal() && answer.text().lines().count() == 1)
                .map(answer -> answer.text().strip().replaceFirst("(?s)( *;| op_sel).*", ""))
                .filter(text -> text.matches("v_(?!mfma|smfmac|accvgpr)[^/]*"))
                .distinct()
                .toList();
        Map<String, String> byName = new TreeMap<>();
        List<BothTools.Answer> taken = tools.llvm(printed);
        for (int index = 0; index < printed.size(); index++) {
            if (!taken.get(index).isRefusal()) {
                byName.put(printed.get(index).split(" ", 2)[0], printed.get(index));
            }
        }
        return List.copyOf(byName.values());
    }

    /** Returns the bytes of the lines that both take. The first lines must all be taken. */
    private List<String> compareAssembly(BothTools tools, List<String> lines, int required) {
        List<BothTools.Answer> ours = tools.gisel(lines);
        List<BothTools.Answer> theirs = tools.llvm(lines);
        List<String> bytes = new ArrayList<>();
        List<String> mended = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            BothTools.Answer our = ours.get(index);
            BothTools.Answer their = theirs.get(index);
            boolean mayRefuse = their.isRefusal()
                    || (index >= required && NOT_OURS.matcher(their.text()).find());
            if (!our.isRefusal() && agree(our, their)) {
                bytes.add(our.bytes());
            } else if (our.isRefusal()
                    && !mayRefuse
                    && LAX.matcher(our.complaint() + lines.get(index)).find()) {
                mended.add(their.text().strip());
            } else if (!our.isRefusal() || !mayRefuse) {
                differences.add(lines.get(index) + "\t" + our + "\t" + their);
            }
        }
        if (!mended.isEmpty()) {
            assertThat(mended).isNotEqualTo(lines);
            compareAssembly(tools, mended, 0);
        }
        return bytes;
    }

    /** LLVM gets only what gisel reads, since some other bytes crash it. */
    private void compareDisassembly(BothTools tools, List<String> lines, boolean areRequired) {
        List<BothTools.Answer> all = tools.gisel(lines);
        List<String> read = new ArrayList<>();
        List<BothTools.Answer> ours = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            BothTools.Answer our = all.get(index);
            if (!our.isRefusal()) {
                read.add(lines.get(index));
                ours.add(our);
            } else if (areRequired || our.complaint().isEmpty()) {
                differences.add(lines.get(index) + "\t" + our);
            }
        }
        assertThat(read.size()).isGreaterThan(lines.size() / 5);
        List<BothTools.Answer> theirs = tools.llvm(read);
        for (int index = 0; index < read.size(); index++) {
            if (!agree(ours.get(index), theirs.get(index))
                    && !differOnlyInMendedBytes(ours.get(index), theirs.get(index))
                    && !MISREAD.matcher(ours.get(index).text()).find()) {
                differences.add(read.get(index) + "\t" + ours.get(index) + "\t" + theirs.get(index));
            }
        }
    }

    /** LLVM shows the float constant of a 16-bit integer as a literal, and encodes that even where there is no room. */
    private static boolean differOnlyInMendedBytes(BothTools.Answer our, BothTools.Answer their) {
        String encodings = " *; encoding.*";
        return our.text().replaceAll(encodings, "").equals(their.text().replaceAll(encodings, ""))
                && their.text().matches("(?s).* (neg\\(|-?\\|)?0x([3b][8c]00|[4c][04]00|3118)\\b.*");
    }

    private static boolean agree(BothTools.Answer our, BothTools.Answer their) {
        return our.text().equals(their.text())
                && our.complaint().isEmpty() == their.complaint().isEmpty();
    }
}
