// Stops the elaboration of a design that cannot be built.
module wlf_config_check import wlf_pkg::*; #(
  parameter config_t Config = wlf_design_pkg::Config
);

  localparam bit Trees = Config.level >= LevelTree;

  if (Config.cached && Config.level < LevelKeyed) begin : g_nothing_to_cache
    $error("cached needs the keyed level");
  end
  if (Config.log_w < 2 || Config.log_w > 8) begin : g_bad_w
    $error("log_w must be from 2 to 8");
  end
  if (Config.cores < 1 || Config.cores > 32) begin : g_bad_cores
    $error("cores must be from 1 to 32");
  end
  if (Config.keccak400 == (Config.sha256 || Config.shake)) begin : g_bad_hashes
    $error("A design needs sha256, shake or both, or else keccak400");
  end
  if (Config.keccak400 && (Config.level != LevelChain || Config.cores * Config.chains != 1))
  begin : g_bad_mote
    $error("keccak400 needs the chain level, one hash core and one chain");
  end
  if (!Config.sha256 && (Config.cached || Config.pipelined)) begin : g_not_for_shake
    $error("cached and pipelined need sha256");
  end
  if (Config.shake && !Trees) begin : g_shake_below
    $error("shake needs the tree level");
  end
  if (Config.level == LevelStream) begin : g_stream
    if (!(Config.keygen && Config.sign && Config.verify) || Config.external_nodes
        || Config.pipelined || Config.sha256 == Config.shake)
    begin : g_bad
      $error("The stream level needs all three operations, and one hash");
    end
  end else if (Trees != (Config.keygen || Config.sign || Config.verify)) begin : g_bad_operations
    $error("The tree level, and none below, needs one of keygen, sign and verify");
  end
  if (Config.height < 1 || Config.height > MaxHeight) begin : g_bad_height
    $error("height must be from 1 to %0d", MaxHeight);
  end
  if (Config.kept_levels < 1 || Config.kept_levels > Config.height + 1) begin : g_bad_kept_levels
    $error("kept_levels must be from 1 to height + 1");
  end
  if (Config.serial && (Config.cores * Config.chains != 1 || Config.pipelined || Config.shake
                        || Config.level == LevelStream))
  begin : g_bad_serial
    $error("serial needs one SHA-256 core that is not pipelined, and one chain");
  end
  if (!Config.xmss && !is_multi(Config)) begin : g_no_scheme
    $error("A design needs one of xmss, lms and slh_dsa");
  end
  if (is_multi(Config) && (!(Config.level inside {[LevelChain : LevelTree]}) || Config.keccak400
                           || Config.cores != 1 || Config.chains > 6 || Config.log_w != 4
                           || Config.pipelined || Config.serial))
  begin : g_bad_schemes
    $error("lms and slh_dsa need chains, leaves or trees, w = 16, a plain core and up to 6 chains");
  end
  if (Config.external_nodes && !Config.keygen && !Config.sign) begin : g_no_nodes
    $error("external_nodes needs keygen or sign");
  end
  if ((Config.dma || Config.digest) && !Config.sign && !Config.verify) begin : g_no_message
    $error("dma and digest need sign or verify");
  end

endmodule
