import { times } from './codec.ts';
import type { Edge } from './graph.ts';
import type { Program } from './program.ts';

/**
 * The WGSL of `store`: it takes a kernel's run of pixels, if there is a kernel, through the fused maps and
 * writes it. Each step's value is exactly what that step would have stored, so fusing changes no byte.
 */
export function storeCode({ parts }: Program): string {
  const hasKernel = parts[0].node.step!.kind !== 'map';
  let loads = '';
  let steps = '';
  parts.forEach(({ node, reads }, index) => {
    const { step, image } = node;
    const value = `v${index}`;
    const at = `at+uniforms.params${index}.step_origin.xy`;
    if (step!.kind === 'map') {
      const argument = (edge: Edge): string =>
        reads.includes(edge)
          ? `in_${edge.name}${index}[i]`
          : `v${parts.findIndex((part) => part.node === edge.from)}`;
      for (const { name, input } of reads) {
        if (!input.region) loads += `let in_${name}${index}=${name}_run_${index}(${at});`;
      }
      const args = node.edges.filter((edge) => !edge.input.region).map(argument);
      steps += `var ${value}=map_${index}(${[...args, `${at}+vec2i(i,0)`].join()});`;

      const carried = image.alpha && node.edges.find((edge) => edge.name === step!.alphaFrom);
      if (carried) {
        const alpha = `${argument(carried)}.a`;
        const rescaled = `dst_alpha_${index}(f32(${alpha}),${carried.name}_WHITE_${index}).a`;
        steps += `${value}.a=${carried.input.image.depth === image.depth ? alpha : rescaled};`;
      }
    } else {
      steps += `var ${value}=pixels[i];`;
    }
    if (index === parts.length - 1 || image.depth === 'f64') return;
    steps += times(4 - image.channels, (lane) => `${value}[${3 - lane}]=0;`, '');
    if (image.depth === 'f32') steps += `${value}=rounded_here(${value});`;
  });

  const fused = `${loads}var run:out_Run;for(var i=0;i<RUN;i++){${steps}run[i]=v${parts.length - 1};}`;
  const guard = 'if(past_tile(at)){return;}';
  if (!hasKernel) return `fn store(at:vec2i){${guard}${fused}out_write(at,out_pack(run));}`;
  return parts.length === 1
    ? `fn store(at:vec2i,pixels:dst_Run){store_words(at,dst_pack(pixels));}
fn store_words(at:vec2i,words:dst_Words){${guard}out_write(at,words);}`
    : `fn store(at:vec2i,pixels:dst_Run){${guard}${fused}out_write(at,out_pack(run));}
fn store_words(at:vec2i,words:dst_Words){store(at,dst_unpack(words));}`;
}
