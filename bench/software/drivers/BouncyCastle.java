// The Bouncy Castle side of bench/software/peers.py, which describes the protocol.

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.*;
import org.bouncycastle.crypto.generators.*;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.crypto.signers.*;
import org.bouncycastle.util.Encodable;

public class BouncyCastle {
  interface Scheme {
    AsymmetricCipherKeyPairGenerator generator();

    Signer signer();

    CipherParameters publicKey(byte[] raw) throws IOException;
  }

  record Xmss(XMSSParameters params) implements Scheme {
    public AsymmetricCipherKeyPairGenerator generator() {
      var generator = new XMSSKeyPairGenerator();
      generator.init(new XMSSKeyGenerationParameters(params, new SecureRandom()));
      return generator;
    }

    public Signer signer() {
      return new XMSSSigner();
    }

    public CipherParameters publicKey(byte[] raw) {
      return new XMSSPublicKeyParameters.Builder(params).withPublicKey(raw).build();
    }
  }

  // `first` is the typecode of the family's tree of height 5.
  record Hss(String name, int first) implements Scheme {
    LMSParameters level(int height, int w) {
      int width = 1 + (first - 5) / 5 * 4 + Integer.numberOfTrailingZeros(w);
      return new LMSParameters(
          LMSigParameters.getParametersForType(first + height / 5 - 1),
          LMOtsParameters.getParametersForType(width));
    }

    public AsymmetricCipherKeyPairGenerator generator() {
      var levels =
          Pattern.compile("_H(\\d+)_W(\\d)")
              .matcher(name)
              .results()
              .map(each -> level(Integer.parseInt(each.group(1)), Integer.parseInt(each.group(2))))
              .toArray(LMSParameters[]::new);
      var generator = new HSSKeyPairGenerator();
      generator.init(new HSSKeyGenerationParameters(levels, new SecureRandom()));
      return generator;
    }

    public Signer signer() {
      return new HSSSigner();
    }

    public CipherParameters publicKey(byte[] raw) throws IOException {
      return HSSPublicKeyParameters.getInstance(raw);
    }
  }

  static Scheme scheme(String name, ByteBuffer key) {
    if (name.startsWith("LMS")) return new Hss(name, key.getInt(4) / 5 * 5);
    return new Xmss(XMSSParameters.lookupByOID(key.getInt(0)));
  }

  static long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  static byte[] message(int number) {
    return ByteBuffer.allocate(32).putInt(28, number).array();
  }

  static boolean verifies(Scheme scheme, CipherParameters key, byte[] signature, byte[] message) {
    Signer verifier = scheme.signer();
    verifier.init(false, key);
    verifier.update(message, 0, message.length);
    return verifier.verifySignature(signature);
  }

  static String hex(Object key) throws IOException {
    return HexFormat.of().formatHex(((Encodable) key).getEncoded());
  }

  public static void main(String[] args) throws Exception {
    byte[] theirKey = Files.readAllBytes(Path.of(args[1], "key"));
    byte[] theirSignature = Files.readAllBytes(Path.of(args[1], "signature"));
    Scheme scheme = scheme(args[0], ByteBuffer.wrap(theirKey));

    AsymmetricCipherKeyPair pair = null;
    for (int i = 0; i < Integer.parseInt(args[2]); i++) {
      var generator = scheme.generator();
      long start = cpuNanos();
      pair = generator.generateKeyPair();
      System.out.println("keygen " + (cpuNanos() - start));
    }

    Signer signer = scheme.signer();
    signer.init(true, pair.getPrivate());
    byte[] signature = null;
    for (int i = 0; i < Integer.parseInt(args[3]); i++) {
      long start = cpuNanos();
      signer.update(message(i), 0, 32);
      signature = signer.generateSignature();
      long signed = cpuNanos();
      boolean valid = verifies(scheme, pair.getPublic(), signature, message(i));
      System.out.printf("verify %d%nsign %d%n", cpuNanos() - signed, signed - start);
      if (!valid) throw new IllegalStateException("Bouncy Castle rejects its own signature");
    }

    System.out.println("key " + hex(pair.getPublic()));
    System.out.println("signature " + HexFormat.of().formatHex(signature));
    if (scheme instanceof Xmss) System.out.println("private " + hex(pair.getPrivate()));
    var theirs = scheme.publicKey(theirKey);
    System.out.println("accepts " + verifies(scheme, theirs, theirSignature, message(0)));
    System.out.println("accepts-altered " + verifies(scheme, theirs, theirSignature, message(1)));
  }
}
