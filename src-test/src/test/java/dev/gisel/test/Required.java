package dev.gisel.test;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** What a test needs from outside the checkout. Without it the test is skipped, but where {@code CI} is set it fails. */
public final class Required {
    private Required() {}

    public static boolean inCi() {
        return !System.getenv().getOrDefault("CI", "").isEmpty();
    }

    public static void that(boolean isThere, String complaint, boolean inCi) {
        assertTrue(isThere || !inCi, complaint);
        assumeTrue(isThere, complaint);
    }
}
