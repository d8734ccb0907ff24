package dev.tieout.engines;

import java.util.Locale;
import net.snowflake.client.api.driver.SnowflakeDriver;
import org.junit.jupiter.api.extension.Extension;

/**
 * Starts Snowflake's driver in the locale that its connector would. Here the driver is on the class
 * path, so a test's first use of DriverManager would start it in Turkish, which breaks it for good.
 */
public final class SnowflakeDriverFirst implements Extension {
  public SnowflakeDriverFirst() {
    Locale locale = Locale.getDefault();
    Locale.setDefault(Locale.ROOT);
    new SnowflakeDriver();
    Locale.setDefault(locale);
  }
}
