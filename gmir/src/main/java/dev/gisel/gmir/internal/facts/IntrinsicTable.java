package dev.gisel.gmir.internal.facts;

import dev.gisel.gmir.internal.ir.Intrinsic;
import dev.gisel.gmir.internal.ir.Release;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The intrinsics of one fact table. Each is one object for all the releases that have it. */
public final class IntrinsicTable extends Interned<Intrinsic> {
    private final FactTable table;

    public IntrinsicTable(FactTable table) {
        this.table = table;
    }

    @Override
    protected @Nullable Intrinsic make(String name) {
        if (table.firstWith(name) == null) {
            return null;
        }
        return new Intrinsic(name, new PerRelease<>() {
            @Override
            protected Intrinsic.@Nullable Signature read(Release release) {
                String[] row = table.row(release, name);
                return row == null
                        ? null
                        : new Intrinsic.Signature(
                                row[1],
                                row[2].equals("-") ? -1 : Integer.parseInt(row[2]),
                                row[3].replace(".", ""),
                                FactTable.list(row[4]));
            }
        });
    }

    public @Nullable Intrinsic find(Release release, String name) {
        // A miss must not load the tables of other releases.
        Intrinsic found = known(name) == null && table.row(release, name) == null ? null : find(name);
        return found != null && found.isIn(release) ? found : null;
    }

    public List<String> names(Release release) {
        return table.keys(release);
    }
}
