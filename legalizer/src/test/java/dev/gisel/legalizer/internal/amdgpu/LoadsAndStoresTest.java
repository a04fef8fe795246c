package dev.gisel.legalizer.internal.amdgpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadsAndStoresTest {
    private static final Pattern ACCESS =
            Pattern.compile("(?:load|store) \\((?:<(\\d+) x )?s(\\d+)>?\\)(?: \\w+ unknown-address \\+ (\\d+))?");

    private static List<Integer> bytesTouched(List<String> accesses) {
        List<Integer> bytes = new ArrayList<>();
        for (String line : accesses) {
            Matcher access = ACCESS.matcher(line);
            assertThat(access.find()).as(line).isTrue();
            int bits = Integer.parseInt(access.group(2))
                    * (access.group(1) == null ? 1 : Integer.parseInt(access.group(1)));
            int offset = access.group(3) == null ? 0 : Integer.parseInt(access.group(3));
            assertThat(bits % 8).as(line).isZero();
            IntStream.range(offset, offset + bits / 8).forEach(bytes::add);
        }
        return bytes;
    }

    private static List<Integer> firstBytes(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    private static String copyOf(String type, int space, int align) {
        String pointer = space == 1 ? "%p:_(p1) = COPY %global" : "%p:_(p" + space + ") = G_INTTOPTR %x";
        String memory = " (" + type + "), align " + align + ", addrspace " + space + ")\n";
        return pointer + "\n%v:_(" + type + ") = G_LOAD %p :: (load" + memory + "G_STORE %v, %p :: (store" + memory;
    }

    @ParameterizedTest
    @CsvSource({"tahiti, 1, 4", "gfx900, 1, 4", "gfx900, 1, 64", "fiji, 3, 2", "gfx1030, 5, 8", "gfx1200, 3, 16"})
    void aStoreOfAnyWidthWritesExactlyItsBytes(String gpu, int space, int align) {
        for (int bits : IntStream.concat(IntStream.rangeClosed(1, 140), IntStream.of(191, 200, 257, 299, 513))
                .toArray()) {
            Snippet copy = Snippet.on(gpu, copyOf("s" + bits, space, align));
            assertThat(bytesTouched(copy.linesWith("G_STORE")))
                    .as("s%d", bits)
                    .containsExactlyInAnyOrderElementsOf(firstBytes((bits + 7) / 8));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "<3 x s1>, 1",
        "<9 x s1>, 2",
        "<5 x s4>, 3",
        "<3 x s7>, 3",
        "<3 x s8>, 3",
        "<3 x s24>, 9",
        "<7 x s16>, 14"
    })
    void aVectorOfOddElementsWritesExactlyItsBytes(String type, int bytes) {
        assertThat(bytesTouched(Snippet.on("gfx900", copyOf(type, 1, 4)).linesWith("G_STORE")))
                .containsExactlyInAnyOrderElementsOf(firstBytes(bytes));
    }

    @ParameterizedTest
    @CsvSource({"4, 9", "16, 16"})
    void aLoadReadsMoreOnlyWithinItsAlignment(int align, int bytes) {
        assertThat(bytesTouched(Snippet.on("tahiti", copyOf("s72", 1, align)).linesWith("LOAD %")))
                .containsExactlyInAnyOrderElementsOf(firstBytes(bytes));
    }

    @Test
    void aMisalignedLoadGoesByBytesWhereTheGpuNeedsIt() {
        Snippet copy = Snippet.on("gfx900", copyOf("s32", 1, 1));
        assertThat(copy.linesWith("LOAD %")).hasSize(1);
        assertThat(copy.under("amdpal").linesWith("LOAD %")).hasSize(4).allMatch(line -> line.contains("load (s8)"));
    }

    @Test
    void anAtomicAccessIsNeverSplit() {
        Snippet store = Snippet.on("gfx900", "G_STORE %x, %global :: (store seq_cst (s32), align 1, addrspace 1)");
        assertThat(store.under("amdpal").refusal()).contains("an atomic access cannot be made in parts");
    }

    @Test
    void aTruncatingVectorStoreWritesOnlyItsMemory() {
        Snippet store = Snippet.on("gfx900", "G_STORE %rsrc, %global :: (store (<4 x s8>), addrspace 1)");
        assertThat(bytesTouched(store.linesWith("G_STORE"))).isEqualTo(firstBytes(4));
    }

    @Test
    void anAccessOfUnknownSizeIsRefused() {
        Snippet store = Snippet.on("gfx900", "G_STORE %x, %global :: (store unknown-size, addrspace 1)");
        assertThat(store.refusal()).contains("its memory operand has no size");
    }

    @Test
    void aZeroExtendingLoadOfOddBitsReadsOnlyTheirBytes() {
        Snippet load = Snippet.on(
                "gfx900", "%v:_(s32) = G_ZEXTLOAD %global :: (load (s20), align 4, addrspace 1)\n$vgpr0 = COPY %v");
        assertThat(bytesTouched(load.linesWith("G_ZEXTLOAD"))).isEqualTo(firstBytes(3));
    }

    @ParameterizedTest
    @CsvSource({"p7, 1, 16, 20", "<12 x p1>, 1, 4, 96", "p8, 2, 2, 16"})
    void widePointersAreMovedWhole(String type, int space, int align, int bytes) {
        assertThat(bytesTouched(Snippet.on("gfx1010", copyOf(type, space, align))
                        .under("amdpal")
                        .linesWith("G_STORE")))
                .containsExactlyInAnyOrderElementsOf(firstBytes(bytes));
    }

    @Test
    void aMoveLoadsEverythingBeforeItStores() {
        List<String> accesses = Snippet.on("gfx900", """
                %n:_(s64) = G_CONSTANT i64 13
                G_MEMMOVE %global, %global, %n, 0 :: (store (s8), align 4, addrspace 1), (load (s8), align 4, addrspace 1)
                """).linesWith("::");
        assertThat(accesses.subList(0, 3)).allMatch(line -> line.contains("G_LOAD"));
        assertThat(bytesTouched(accesses.subList(3, 6))).isEqualTo(firstBytes(13));
    }

    @Test
    void aFillOfUnknownLengthIsRefused() {
        Snippet fill = Snippet.on("gfx900", """
                %byte:_(s8) = G_TRUNC %x
                G_MEMSET %global, %byte, %y, 0 :: (store (s8), addrspace 1)
                """);
        assertThat(fill.refusal()).contains("its length is no constant");
    }

    @Test
    void aCompareAndSwapTakesTheNewValueFirst() {
        Snippet swap = Snippet.on("gfx900", """
                %old:_(s32) = G_ATOMIC_CMPXCHG %global, %x, %y :: (load store seq_cst seq_cst (s32), addrspace 1)
                """);
        assertThat(swap.legalized()).contains("G_BUILD_VECTOR %y(s32), %x(s32)", "G_AMDGPU_ATOMIC_CMPXCHG");
    }
}
