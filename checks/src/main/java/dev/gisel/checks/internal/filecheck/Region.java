package dev.gisel.checks.internal.filecheck;

/** A stretch of the input. Anchors take its two ends for line ends. */
record Region(LocatedText source, int from, int to) {
    int byteAt(int offset) {
        return source.bytes[offset] & 0xff;
    }

    Region between(int start, int end) {
        return new Region(source, start, end);
    }

    Region after(int start) {
        return between(start, to);
    }

    /** Counts line ends, up to two. CR and LF side by side are one. */
    int lineEnds() {
        int count = 0;
        for (int at = from; at < to && count < 2; at++) {
            if (Bytes.isLineEnd(byteAt(at))) {
                count++;
                if (at + 1 < to && Bytes.isLineEnd(byteAt(at + 1)) && byteAt(at + 1) != byteAt(at)) {
                    at++;
                }
            }
        }
        return count;
    }
}
