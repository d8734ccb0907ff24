package dev.tieout.dist;

import dev.tieout.localstack.Loopback;
import dev.tieout.localstack.Programs;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A certificate for loopback and its key, both as PEM. */
record SelfSigned(String certificate, String key) {
  private static final String PASSWORD = "of-a-test";

  static SelfSigned make(Path store) throws Exception {
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(List.of("-genkeypair", "-keyalg", "RSA", "-alias", "server"));
    keytool.addAll(List.of("-dname", "CN=test", "-ext", "SAN=ip:" + Loopback.HOST));
    keytool.addAll(List.of("-keystore", store.toString(), "-storepass", PASSWORD));
    Programs.run(keytool);
    KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    return new SelfSigned(
        pem("CERTIFICATE", keys.getCertificate("server").getEncoded()),
        pem("PRIVATE KEY", keys.getKey("server", PASSWORD.toCharArray()).getEncoded()));
  }

  private static String pem(String label, byte[] content) {
    String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted(label, lines);
  }
}
