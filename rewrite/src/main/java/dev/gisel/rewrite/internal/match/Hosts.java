package dev.gisel.rewrite.internal.match;

import dev.gisel.gmir.internal.ir.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Loads a target's hosts when a rule first needs one. */
final class Hosts {
    private static final Map<String, List<Host>> BY_ARCHITECTURE = new ConcurrentHashMap<>();

    private Hosts() {}

    static List<Host> of(Target target) {
        List<Host> hosts = BY_ARCHITECTURE.get(target.architecture());
        if (hosts == null) {
            List<Host> found = new ArrayList<>();
            for (Host host : target.parts(Host.class)) {
                if (host.architecture().equals(target.architecture())) {
                    found.add(host);
                }
            }
            hosts = Objects.requireNonNullElse(BY_ARCHITECTURE.putIfAbsent(target.architecture(), found), found);
        }
        return hosts;
    }
}
