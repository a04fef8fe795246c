package dev.gisel.checks.internal.filecheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

class RegexProperties {
    @Provide
    Arbitrary<String> regexes() {
        return Arbitraries.recursive(
                () -> Arbitraries.of("a", "b", ".", "[ab]", "[^a]"),
                inner -> Combinators.combine(
                                inner,
                                Arbitraries.of("", "|"),
                                inner,
                                Arbitraries.of("", "*", "+", "?", "{2}", "{1,2}"))
                        .as((left, join, right, count) -> "(" + left + join + right + ")" + count),
                0,
                3);
    }

    @Property(seed = "4", tries = 300)
    void endsWhereTheJdksMatcherCan(
            @ForAll("regexes") String regex,
            @ForAll @CharRange(from = 'a', to = 'c') @StringLength(max = 8) String text) {
        IntArrayList ends = new IntArrayList();
        new Regex(regex, false)
                .findEnds(new Region(new LocatedText("", Bytes.of(text)), 0, text.length()), 0, null, ends);
        assertThat(ends.toArray())
                .containsExactly(IntStream.rangeClosed(0, text.length())
                        .filter(end -> text.substring(0, end).matches(regex))
                        .toArray());
    }
}
