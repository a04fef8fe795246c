package dev.gisel.service.internal.daemon;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a client asks.
 *
 * @param terms what a process has only one of, such as its umask; the daemon serves only clients that have its own
 */
record HandedCommand(
        String terms, String folder, boolean hasTerminal, List<String> words, Map<String, String> environment) {
    private static final int FIRST_WORD = 4;

    /** Reads fields parted by zeros: terms, folder, a terminal's 1, the count of words, those, and the variables. */
    static HandedCommand parse(byte[] bytes) {
        List<String> fields = List.of(new String(bytes, UTF_8).split("\0", -1));
        int firstVariable = FIRST_WORD + Integer.parseInt(fields.get(3));
        Map<String, String> environment = new HashMap<>();
        for (int at = firstVariable; at < fields.size(); at += 2) {
            environment.put(fields.get(at), fields.get(at + 1));
        }
        return new HandedCommand(
                fields.get(0),
                fields.get(1),
                fields.get(2).equals("1"),
                fields.subList(FIRST_WORD, firstVariable),
                environment);
    }

    /** Whether the folder and the words mean here what they would in the client's locale. */
    boolean isLegible() {
        String text = folder + words;
        if (US_ASCII.newEncoder().canEncode(text)) {
            return true;
        }
        String locale = Stream.of("LC_ALL", "LC_CTYPE", "LANG")
                .map(name -> environment.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
        return locale.matches("(?i).*utf-?8")
                && "UTF-8".equals(System.getProperty("native.encoding"))
                && !text.contains("\uFFFD");
    }
}
