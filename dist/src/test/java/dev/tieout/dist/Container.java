package dev.tieout.dist;

import java.util.List;
import java.util.Map;

/**
 * What a compose file or a manifest gives a container.
 *
 * @param mounts by the path in the container, what is mounted there
 */
record Container(
    List<String> arguments, Map<String, String> environment, Map<String, String> mounts) {}
