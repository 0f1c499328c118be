package javafx.util;

import java.util.AbstractMap;
import java.util.Objects;

/** The pair that the judge supplies, and that the JDK no longer has. */
@SuppressWarnings("serial")
public final class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }

    /** An entry's own is key ^ value, which a grid's cells would share by the hundred. */
    @Override
    public int hashCode() {
        return Objects.hash(getKey(), getValue());
    }
}
