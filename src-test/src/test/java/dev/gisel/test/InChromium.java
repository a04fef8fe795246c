package dev.gisel.test;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Tests of the page in the shared Chromium. */
@ExtendWith(Chromium.Shared.class)
@ResourceLock(Chromium.LOCK)
abstract class InChromium {
    Chromium page;

    @BeforeAll
    static void requireTheBrowser() {
        Chromium.require();
    }

    @BeforeEach
    void take(Chromium shared) {
        page = shared;
    }
}
