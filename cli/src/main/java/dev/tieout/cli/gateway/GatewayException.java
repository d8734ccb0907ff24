package dev.tieout.cli.gateway;

import java.io.IOException;

/** The gateway refused a request, or gave no usable answer. The message is for the user. */
public final class GatewayException extends IOException {

  private final int status;

  /** The status is 0 where there was no answer. */
  GatewayException(int status, String message) {
    super(message);
    this.status = status;
  }

  /** Whether the request itself was at fault, so that nothing ran. */
  public boolean isRefusal() {
    return status >= 300 && status < 500 && status != 429;
  }

  boolean isNotFound() {
    return status == 404;
  }
}
