// For test_issuing.py. It prints its verdicts on ours.der, ours-request.der and file.p7s. It then
// writes the same with a key of its own, and CMS in three forms.

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.Security;
import java.util.Date;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.cms.*;
import org.bouncycastle.cms.jcajce.*;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.jcajce.*;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

public class BouncyCastlePkix {
  static byte[] read(String name) throws Exception {
    return Files.readAllBytes(Path.of(name));
  }

  public static void main(String[] arguments) throws Exception {
    Security.addProvider(new BouncyCastleProvider());
    var ours = new X509CertificateHolder(read("ours.der"));
    var verifier = new JcaContentVerifierProviderBuilder().setProvider("BC").build(ours.getSubjectPublicKeyInfo());
    var content = new CMSProcessableByteArray(read("file"));
    var signer = new CMSSignedData(content, read("file.p7s")).getSignerInfos().iterator().next();
    System.out.println(ours.isSignatureValid(verifier));
    System.out.println(new PKCS10CertificationRequest(read("ours-request.der")).isSignatureValid(verifier));
    System.out.println(signer.verify(new JcaSimpleSignerInfoVerifierBuilder().setProvider("BC").build(ours)));

    String algorithm = arguments[0].equals("HSS") ? "LMS" : "SLH-DSA-SHA2-128F";
    var pair = KeyPairGenerator.getInstance(algorithm, "BC").generateKeyPair();
    var signing = new JcaContentSignerBuilder(algorithm).setProvider("BC");
    var name = new X500Name("CN=Theirs");
    var theirs = new JcaX509v3CertificateBuilder(name, BigInteger.ONE, new Date(0), new Date(1L << 42), name, pair.getPublic())
        .build(signing.build(pair.getPrivate()));
    Files.write(Path.of("theirs.der"), theirs.getEncoded());
    var request = new JcaPKCS10CertificationRequestBuilder(name, pair.getPublic()).build(signing.build(pair.getPrivate()));
    Files.write(Path.of("theirs-request.der"), request.getEncoded());
    for (String form : new String[] {"detached", "attached", "direct"}) {
      var generator = new CMSSignedDataGenerator();
      generator.addSignerInfoGenerator(
          new JcaSignerInfoGeneratorBuilder(new JcaDigestCalculatorProviderBuilder().setProvider("BC").build())
              .setContentDigest(new AlgorithmIdentifier(NISTObjectIdentifiers.id_sha256))
              .setDirectSignature(form.equals("direct"))
              .build(signing.build(pair.getPrivate()), theirs));
      generator.addCertificate(theirs);
      Files.write(Path.of(form), generator.generate(content, form.equals("attached")).getEncoded());
    }
  }
}
