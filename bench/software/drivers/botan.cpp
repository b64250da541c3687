// The Botan side of bench/software/peers.py, which describes the protocol.
#include <botan/auto_rng.h>
#include <botan/hex.h>
#include <botan/pubkey.h>
#include <botan/xmss.h>

#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>

using Bytes = std::vector<uint8_t>;

static Bytes message(int number) {
  Bytes bytes(32);
  for (int i = 0; i < 4; i++) bytes[31 - i] = static_cast<uint8_t>(number >> 8 * i);
  return bytes;
}

static Bytes read(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  return Bytes(std::istreambuf_iterator<char>(file), {});
}

template <typename Work>
static void timed(const char *name, Work work) {
  std::clock_t start = std::clock();
  work();
  std::clock_t taken = std::clock() - start;
  std::cout << name << ' ' << taken * (1000000000 / CLOCKS_PER_SEC) << '\n';
}

int main(int argc, char **argv) {
  if (argc != 5) return 2;
  Botan::AutoSeeded_RNG rng;
  auto params = Botan::XMSS_Parameters::xmss_id_from_string(argv[1]);
  std::unique_ptr<Botan::XMSS_PrivateKey> key;
  for (int i = 0; i < std::stoi(argv[3]); i++) {
    timed("keygen", [&] { key = std::make_unique<Botan::XMSS_PrivateKey>(params, rng); });
  }

  Botan::PK_Signer signer(*key, rng, "");
  Botan::PK_Verifier verifier(*key, "");
  Bytes signature;
  for (int i = 0; i < std::stoi(argv[4]); i++) {
    bool valid = false;
    timed("sign", [&] { signature = signer.sign_message(message(i), rng); });
    timed("verify", [&] { valid = verifier.verify_message(message(i), signature); });
    if (!valid) return 1;
  }

  std::string folder = argv[2];
  Botan::XMSS_PublicKey their_key(read(folder + "/key"));
  Botan::PK_Verifier theirs(their_key, "");
  Bytes their_signature = read(folder + "/signature");
  std::cout << std::boolalpha << "key " << Botan::hex_encode(key->raw_public_key())
            << "\nsignature " << Botan::hex_encode(signature) << "\naccepts "
            << theirs.verify_message(message(0), their_signature) << "\naccepts-altered "
            << theirs.verify_message(message(1), their_signature) << '\n';
}
