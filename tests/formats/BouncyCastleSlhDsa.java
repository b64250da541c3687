// For test_slh_dsa.py. For each folder, with the files `set`, `message`, `context`, `key` and
// `signature`, it prints its verdict, and then its own key and signature in hex.

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.Signer;
import org.bouncycastle.crypto.generators.SLHDSAKeyPairGenerator;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.crypto.signers.HashSLHDSASigner;
import org.bouncycastle.crypto.signers.SLHDSASigner;

public class BouncyCastleSlhDsa {
  static byte[] read(String folder, String name) throws Exception {
    return Files.readAllBytes(Path.of(folder, name));
  }

  public static void main(String[] folders) throws Exception {
    for (String folder : folders) {
      var set = (SLHDSAParameters) SLHDSAParameters.class.getField(new String(read(folder, "set"))).get(null);
      var generator = new SLHDSAKeyPairGenerator();
      generator.init(new SLHDSAKeyGenerationParameters(new SecureRandom(), set));
      var pair = generator.generateKeyPair();
      byte[] message = read(folder, "message"), context = read(folder, "context"), own;
      CipherParameters theirs = new ParametersWithContext(new SLHDSAPublicKeyParameters(set, read(folder, "key")), context);
      CipherParameters ours = new ParametersWithContext(pair.getPrivate(), context);
      boolean accepts;
      if (set.isPreHash()) {
        Signer signer = new HashSLHDSASigner();
        signer.init(false, theirs);
        signer.update(message, 0, message.length);
        accepts = signer.verifySignature(read(folder, "signature"));
        signer.init(true, ours);
        signer.update(message, 0, message.length);
        own = signer.generateSignature();
      } else {
        var signer = new SLHDSASigner();
        signer.init(false, theirs);
        accepts = signer.verifySignature(message, read(folder, "signature"));
        signer.init(true, ours);
        own = signer.generateSignature(message);
      }
      byte[] key = ((SLHDSAPublicKeyParameters) pair.getPublic()).getEncoded();
      System.out.println(accepts + " " + HexFormat.of().formatHex(key) + " " + HexFormat.of().formatHex(own));
    }
  }
}
