// The Bouncy Castle side of bench/software/peers.py, which describes the protocol.

import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.generators.XMSSKeyPairGenerator;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.crypto.signers.XMSSSigner;

public class BouncyCastle {
  static long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  static byte[] message(int number) {
    return ByteBuffer.allocate(32).putInt(28, number).array();
  }

  static boolean verifies(XMSSPublicKeyParameters key, byte[] signature, byte[] message) {
    XMSSSigner verifier = new XMSSSigner();
    verifier.init(false, key);
    verifier.update(message, 0, message.length);
    return verifier.verifySignature(signature);
  }

  public static void main(String[] args) throws Exception {
    byte[] theirKey = Files.readAllBytes(Path.of(args[1], "key"));
    byte[] theirSignature = Files.readAllBytes(Path.of(args[1], "signature"));
    XMSSParameters params = XMSSParameters.lookupByOID(ByteBuffer.wrap(theirKey).getInt());

    AsymmetricCipherKeyPair pair = null;
    for (int i = 0; i < Integer.parseInt(args[2]); i++) {
      XMSSKeyPairGenerator generator = new XMSSKeyPairGenerator();
      generator.init(new XMSSKeyGenerationParameters(params, new SecureRandom()));
      long start = cpuNanos();
      pair = generator.generateKeyPair();
      System.out.println("keygen " + (cpuNanos() - start));
    }

    XMSSPublicKeyParameters key = (XMSSPublicKeyParameters) pair.getPublic();
    XMSSSigner signer = new XMSSSigner();
    signer.init(true, pair.getPrivate());
    byte[] signature = null;
    for (int i = 0; i < Integer.parseInt(args[3]); i++) {
      long start = cpuNanos();
      signer.update(message(i), 0, 32);
      signature = signer.generateSignature();
      long signed = cpuNanos();
      boolean valid = verifies(key, signature, message(i));
      System.out.printf("verify %d%nsign %d%n", cpuNanos() - signed, signed - start);
      if (!valid) throw new IllegalStateException("Bouncy Castle rejects its own signature");
    }

    HexFormat hex = HexFormat.of();
    System.out.println("key " + hex.formatHex(key.getEncoded()));
    System.out.println("signature " + hex.formatHex(signature));
    System.out.println(
        "private " + hex.formatHex(((XMSSPrivateKeyParameters) pair.getPrivate()).getEncoded()));
    var theirs = new XMSSPublicKeyParameters.Builder(params).withPublicKey(theirKey).build();
    System.out.println("accepts " + verifies(theirs, theirSignature, message(0)));
    System.out.println("accepts-altered " + verifies(theirs, theirSignature, message(1)));
  }
}
